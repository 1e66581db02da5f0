import { spawnSync } from 'node:child_process'
import { accessSync, constants, existsSync, lstatSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type HostName, hosts } from '@leasegate/coding'
import { loadSetup, readIfPresent, readLog, type State, TRIAL_SESSION } from '@leasegate/workstation'
import { isCurrent, openSettings, type Target, wirings } from '@leasegate/workstation/install'
import { synchronize } from '@leasegate/workstation/team'
import { bundleFolder, projectRoot } from './place.ts'

export interface Check {
  status: 'ok' | 'warning' | 'problem'
  message: string
}

const check = (status: Check['status'], message: string): Check => ({ status, message })

/** Sends two events through the installed command line, as the host would. The commands in them are never run. */
function trial({ host, project }: Target, commandLine: string): Check {
  const send = (command: string) => {
    const input = JSON.stringify({
      ...wirings[host].sample(command),
      cwd: project,
      session_id: TRIAL_SESSION,
      sessionId: TRIAL_SESSION,
      conversation_id: TRIAL_SESSION,
    })
    return spawnSync(commandLine, { shell: true, input, encoding: 'utf8', cwd: project, timeout: 20_000 })
  }
  const [ordinary, forbidden] = [send('true'), send('leasegate hook uninstall')]
  if (ordinary.status !== 0) {
    const lines = ordinary.stderr.trim().split('\n')
    return check(
      'problem',
      `The installed command fails, which blocks every call: ${lines.find((line) => /^(Error|Leasegate)/.test(line)) ?? lines[0]}`,
    )
  }
  const works = !ordinary.stdout.includes('"deny"') && forbidden.stdout.includes('"deny"')
  return works
    ? check('ok', 'The installed command passes an ordinary call and blocks a forbidden one.')
    : check('problem', 'The installed command gives wrong answers.')
}

/** Settings that leave a hook installed, but keep the host from running it. */
function switchedOff(targets: Target[], isManaged: boolean): Check[] {
  return targets.flatMap((target) => {
    const settings = openSettings(target)
    const beside = (name: string): string => readIfPresent(join(settings.path, '..', name)) ?? ''
    const isOff =
      settings.value('disableAllHooks') === true ||
      settings.value('allowManagedHooksOnly') === true ||
      settings.value('hooksConfig', 'enabled') === false ||
      [settings.value('hooksConfig', 'disabled')].flat().includes('leasegate') ||
      /"disableAllHooks"\s*:\s*true/.test(beside('settings.local.json')) ||
      /^\s*(features\.)?(codex_)?hooks\s*=\s*false/m.test(beside('config.toml'))
    return isOff && !isManaged ? [check('problem', `Hooks are switched off in or beside ${settings.path}.`)] : []
  })
}

function checkHost(state: State, host: HostName): Check[] {
  const { title } = hosts[host]
  const targets = (['user', 'project', 'managed'] as const).map((scope) => ({
    host,
    scope,
    state,
    project: projectRoot(),
  }))
  const installs = targets.flatMap((target) => {
    const settings = openSettings(target)
    const installed = settings.installed(wirings[host])
    return installed ? [{ target, path: settings.path, ...installed }] : []
  })
  if (installs.length === 0) return []
  const again = `Run \`leasegate hook install ${host}\` again.`
  const fired = lastFired(state, host)
  return [
    ...installs.flatMap(({ target, path, command, missing }) => [
      check('ok', `${title}: installed in ${path}`),
      ...missing.map((event) => check('problem', `The event ${event} is not hooked. ${again}`)),
      ...(host === 'cursor' && [path, dirname(path)].some((each) => lstatSync(each).isSymbolicLink())
        ? [check('problem', 'Cursor ignores hook settings that it reaches through a link. Replace the link by a copy.')]
        : []),
      trial(target, command),
      ...(isCurrent(target, bundleFolder())
        ? []
        : [check('warning', `The installed hook is not this version's. ${again}`)]),
    ]),
    ...switchedOff(
      targets,
      installs.some(({ target }) => target.scope === 'managed'),
    ),
    fired
      ? check('ok', `${title} last ran the hook at ${fired}.`)
      : check(
          'warning',
          `${title} has never run the hook. ${wirings[host].note ?? 'Start a new session, then check again.'}`,
        ),
  ]
}

function lastFired(state: State, host: HostName): string | undefined {
  for (const entry of readLog(state)) if (entry.host === host) return entry.at
  return undefined
}

async function checkRules(state: State): Promise<Check[]> {
  const enrolment = state.read('machine')
  const problem = enrolment && (await synchronize(state, enrolment))
  const { files, team, pauses } = await loadSetup(state, process.cwd())
  if (existsSync(state.folder)) accessSync(state.folder, constants.W_OK)
  return [
    check(
      'ok',
      team
        ? `Rules: version ${team.version} of ${team.enrolment.org}, as ${team.enrolment.member}.`
        : 'Rules: the defaults, with no team.',
    ),
    ...files.map((file) => check('ok', `Rules: ${file}`)),
    ...(problem ? [check('problem', `${problem} The cached rules stay in force.`)] : []),
    ...pauses.map(({ rule, until }) =>
      check('warning', `${rule === '*' ? 'The guard' : rule} is paused until ${new Date(until).toISOString()}.`),
    ),
  ]
}

export async function diagnose(state: State, only: HostName | undefined): Promise<Check[]> {
  const attempt = async (run: () => Check[] | Promise<Check[]>): Promise<Check[]> => {
    try {
      return await run()
    } catch (error) {
      return [check('problem', (error as Error).message)]
    }
  }
  const names = only ? [only] : (Object.keys(hosts) as HostName[])
  const installs = (await Promise.all(names.map((host) => attempt(() => checkHost(state, host))))).flat()
  const none = check('problem', `The hook is not installed. Run \`leasegate hook install ${only ?? 'claude-code'}\`.`)
  return [...(installs.length > 0 ? installs : [none]), ...(await attempt(() => checkRules(state)))]
}
