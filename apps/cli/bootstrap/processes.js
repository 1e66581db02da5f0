import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'

/** @typedef {{ pid: number, started: string }} Identity A process id is reused; with its start time it is not. */

/**
 * Undefined once the process has ended, even if nothing has reaped it yet.
 * @param {number} pid
 * @returns {(Identity & { name: string }) | undefined}
 */
export function identify(pid) {
  try {
    if (process.platform === 'linux') {
      const [, name = '', rest = ''] = readFileSync(`/proc/${pid}/stat`, 'utf8').match(/\((.*)\) (.*)/s) ?? []
      const fields = rest.split(' ')
      const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()
      return fields[0] === 'Z' ? undefined : { pid, name, started: `${boot}/${fields[19]}` }
    }
    const line = execFileSync('/bin/ps', ['-o', 'stat=,lstart=,comm=', '-p', `${pid}`], { env: { TZ: 'UTC' } })
    const [state = '', ...fields] = line.toString().trim().split(/\s+/)
    return state.startsWith('Z')
      ? undefined
      : { pid, name: fields.slice(5).join(' '), started: fields.slice(0, 5).join(' ') }
  } catch {
    return undefined
  }
}

/** @param {Identity} identity */
export const isRunning = ({ pid, started }) => started !== undefined && identify(pid)?.started === started
