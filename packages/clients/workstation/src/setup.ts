import { join } from 'node:path'
import { type CodingRules, type Machine, portable, repositoryAt, type Settings } from '@leasegate/coding'
import { disk, readIfPresent } from './disk.ts'
import type { TeamRules } from './signed-rules.ts'
import type { Enrolment, Pause, State } from './state.ts'

/** Everything besides the call itself that a verdict depends on. */
export interface Setup {
  machine: Machine
  settings: Settings
  /** The rule files in force. */
  files: string[]
  pauses: Pause[]
  /** `problem` says why the rules could not be confirmed as the latest. */
  team?: TeamRules & { enrolment: Enrolment; problem?: string }
}

async function readRuleFile(state: State, path: string): Promise<CodingRules | undefined> {
  const source = readIfPresent(path)
  if (source === undefined) return undefined
  const parsed = state.read('parsed') ?? {}
  if (parsed[path]?.source === source) return parsed[path].rules
  const rules = (await import('./rule-file.ts')).parseRuleFile(path, source)
  try {
    state.write('parsed', { ...Object.fromEntries(Object.entries(parsed).slice(-20)), [path]: { source, rules } })
  } catch {
    // In a read-only home the file is parsed every time, which is only slower.
  }
  return rules
}

/** A round of the background process may take two time-outs longer than its pause. After that it is taken to be gone. */
const SYNC_GONE_MS = 40_000
const REFRESH_WAIT_MS = 3000

export const isSyncing = (state: State): boolean => Math.abs(Date.now() - (state.read('sync')?.at ?? 0)) < SYNC_GONE_MS

/** The cache serves while the background process keeps it fresh, or when the server does not answer. */
async function readTeam(state: State): Promise<Setup['team']> {
  const enrolment = state.read('machine')
  if (!enrolment) return undefined
  const { verifyRules } = await import('./signed-rules.ts')
  const cached = await verifyRules(state.read('rules')?.token ?? '', enrolment)
  const sync = state.read('sync')
  if (cached && (isSyncing(state) || sync?.revoked)) return { ...cached, enrolment, problem: sync?.problem }
  const { refreshRules } = await import('./team.ts')
  try {
    return { ...(await refreshRules(state, enrolment, cached && REFRESH_WAIT_MS)), enrolment }
  } catch (error) {
    const problem = (error as Error).message
    if (cached) return { ...cached, enrolment, problem }
    throw new Error(`the team's rules are missing or altered, and could not be fetched again. ${problem}`)
  }
}

/** Any folder could be named in TMPDIR, and what is below the temp folder may be deleted freely. */
const tempFolder = (): string =>
  [process.env.TMPDIR, process.env.TEMP].find((folder) => /[\\/](\.?te?mp|T)([\\/]|$)/i.test(folder ?? '')) ?? '/tmp'

/** The repository that holds a folder, or else the folder. One that is the whole home folder does not count. */
export function projectAt({ home }: State, folder: string): string {
  const root = repositoryAt(disk, portable(folder))?.root
  return (root === portable(home) ? undefined : root) ?? folder
}

export async function loadSetup(state: State, cwd: string, namedProject?: string): Promise<Setup> {
  const { home } = state
  const root = repositoryAt(disk, portable(cwd))?.root
  const project = namedProject ?? projectAt(state, cwd)
  const team = await readTeam(state)

  const found = new Map<string, CodingRules>()
  for (const folder of new Set([home, project, root ?? project])) {
    const path = join(folder, '.leasegate', 'coding.yaml')
    const rules = await readRuleFile(state, path)
    if (rules) found.set(path, rules)
  }
  const rules = team?.rules ?? found.get(state.ruleFile)
  const tightening = [...found.values()].filter((file) => file !== rules)
  const mayPause = (pause: Pause): boolean =>
    rules?.pause !== 'deny' && (rules?.pause !== 'ask' || pause.action !== undefined)
  const pauses = (state.read('pauses') ?? []).filter((pause) => pause.until > Date.now() && mayPause(pause))
  return {
    machine: { cwd, project, home, temp: tempFolder(), files: disk },
    settings: { rules, tightening, paused: pauses.map((pause) => pause.rule), isInDoubt: team?.problem !== undefined },
    files: [...found.keys()],
    pauses,
    team,
  }
}
