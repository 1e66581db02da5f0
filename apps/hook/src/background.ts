import { statSync } from 'node:fs'
import { isSyncing, readLog, type State } from '@leasegate/workstation'

const ROUND_MS = 15_000
const LINGER_MS = 30 * 60_000

/** Starts the process that refreshes rules and uploads the log, unless one is at work. The hook never waits for it. */
export async function startIfIdle(state: State, problem: string | undefined): Promise<void> {
  if (isSyncing(state)) return
  try {
    state.write('sync', { ...state.read('sync'), at: Date.now(), problem })
    const { spawn } = await import('node:child_process')
    spawn(process.execPath, [__filename, 'sync'], {
      cwd: state.folder,
      detached: true,
      stdio: 'ignore',
      windowsHide: true,
    })
      .on('error', () => {})
      .unref()
  } catch {
    // The cached rules stay in force, and the log waits for the next try.
  }
}

/** Runs while the hook is in use, and ends on logout, on revocation, or when another process has taken over. */
export async function keepInStep(state: State): Promise<void> {
  const { synchronize } = await import('@leasegate/workstation/team')
  const stamp = (): number | undefined => statSync(state.path('sync'), { throwIfNoEntry: false })?.mtimeMs
  for (let enrolment = state.read('machine'); enrolment; enrolment = state.read('machine')) {
    await synchronize(state, enrolment)
    const [latest] = readLog(state)
    if (state.read('sync')?.revoked || !latest || Date.now() - Date.parse(latest.at) > LINGER_MS) return
    const ours = stamp()
    await new Promise((resolve) => setTimeout(resolve, ROUND_MS))
    if (stamp() !== ours) return
  }
}
