import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { tryLock } from '../../bootstrap/lock.js'
import { isRunning } from '../../bootstrap/processes.js'
import { bundlePath, install, prepareDatabase, startDatabase } from './parts.ts'
import { adoptBackupSecret, loadSecret } from './secret.ts'
import * as home from './settings.ts'
import { endOrphans, Supervisor } from './supervisor.ts'

const NOT_WHILE_RUNNING = new Map([
  ['restore', 'Restore into a new one: a new LEASEGATE_HOME, or an empty DATABASE_URL.'],
  ['recovered', 'Stop Leasegate first.'],
])
/** A backup that is taken before an upgrade must not begin by migrating. */
const TAKES_DATABASE_AS_IT_IS = ['backup', 'restore', 'doctor']

/** Runs an admin command with the server's settings, and returns its exit code. */
export async function admin(args: string[]): Promise<number> {
  if (args.length === 0 || args.includes('--help') || args.includes('-h'))
    return runAdmin(await install(), args, process.env)
  const given = home.givenSettings()
  home.createHome()
  if (args[0] === 'restore') adoptBackupSecret(args.slice(1).find((arg) => !arg.startsWith('-')) ?? '')
  for (;;) {
    const last = home.readLastStart()
    const isSameDatabase = !given.DATABASE_URL || given.DATABASE_URL === last?.databaseUrl
    if (last && isRunning(last.launcher)) {
      const refusal = isSameDatabase && NOT_WHILE_RUNNING.get(args[0] ?? '')
      if (refusal) throw new Error(`Leasegate is running on this database. ${refusal}`)
      const settings = isSameDatabase ? { ...last.settings, DATABASE_URL: last.databaseUrl } : given
      return runAdmin(last.installation, args, environment(last.installation, settings))
    }
    const lock = tryLock(home.inHome('run/processes.lock'))
    if ('release' in lock) {
      return whileStopped(args, { ...(isSameDatabase && last?.settings), ...given }).finally(lock.release)
    }
    // The server is starting, or another admin command has the database.
    await sleep(100)
  }
}

async function whileStopped(args: string[], settings: home.Settings): Promise<number> {
  await endOrphans()
  const installation = await install()
  const supervisor = new Supervisor()
  try {
    const env = environment(installation, settings)
    env.DATABASE_URL ??= await startDatabase(supervisor)
    if (!TAKES_DATABASE_AS_IT_IS.includes(args[0] ?? '')) await prepareDatabase(installation, env)
    return await runAdmin(installation, args, env)
  } finally {
    await supervisor.stop()
  }
}

const environment = ({ root }: home.Installation, settings: home.Settings): NodeJS.ProcessEnv =>
  home.serverEnvironment(root, {
    ...settings,
    PUBLIC_URL: home.addressOf(settings).publicUrl,
    LEASEGATE_SECRET: loadSecret(),
  })

async function runAdmin({ root, node }: home.Installation, args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const [code] = await once(spawn(node, [bundlePath(root, 'admin'), ...args], { env, stdio: 'inherit' }), 'exit')
  return code ?? 1
}
