import { setTimeout as sleep } from 'node:timers/promises'
import type { Answer } from '@leasegate/contract'
import type { Authority } from './types.ts'

/** Most calls end sooner than this, and so cost the ledger nothing beyond their lease and settlement. */
const QUIET_MS = 150
const RETRY_MS = 500

/**
 * A signal that aborts, with a sentence as its reason, when a running call must stop: at its time-out, at its task's
 * deadline, on a revocation or a pause, or when its caller has gone.
 */
export function supervise(
  authority: Authority,
  { id, lease }: Answer,
  timeoutMs: number,
  caller: AbortSignal | undefined,
): { signal: AbortSignal; stop(): void } {
  const call = new AbortController()
  let watch: AbortController | undefined
  const termMs = (lease?.seconds ?? 0) * 1000
  const late = termMs < timeoutMs ? 'The task reached its deadline' : `There was no reply within ${timeoutMs / 1000} s`
  const deadline = setTimeout(() => call.abort(late), Math.min(termMs, timeoutMs))
  const quiet = setTimeout(async () => {
    watch = new AbortController()
    const reason = await whenLost(authority, id, watch.signal)
    if (reason) call.abort(reason)
  }, QUIET_MS)
  const cancel = (): void => call.abort('The caller cancelled the call')
  caller?.addEventListener('abort', cancel)
  return {
    signal: call.signal,
    stop() {
      clearTimeout(deadline)
      clearTimeout(quiet)
      watch?.abort()
      caller?.removeEventListener('abort', cancel)
    },
  }
}

async function whenLost(authority: Authority, id: string, stopped: AbortSignal): Promise<string | undefined> {
  while (!stopped.aborted) {
    const standing = await authority.watchStanding(id, stopped).catch(() => undefined)
    if (standing?.renewable) continue
    // A tool can change its own server's list. Cutting it off then would only make its outcome unknown.
    if (standing && standing.code !== 'TOOL_QUARANTINED') return `The call was cancelled (${standing.code})`
    await sleep(RETRY_MS, undefined, { signal: stopped }).catch(() => {})
  }
  return undefined
}
