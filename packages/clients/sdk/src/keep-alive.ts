import { LeaseLostError } from './errors.ts'
import type { Lease } from './lease.ts'
import { pause } from './transport.ts'

/** Most handlers end sooner than this, and so cost no request beyond ask and settle. */
const QUIET_MS = 150

/** Renews the lease, and tells `onLost` when it ends early, until the returned function is called. */
export function keepAlive(lease: Lease<unknown>, onLost: (reason: LeaseLostError) => void): () => void {
  let stopped: AbortController | undefined
  const timer = setTimeout(() => {
    stopped = new AbortController()
    const { signal } = stopped
    // A failed watch is no loss of authority: renewal still finds one, only later.
    const watch = lease.lost(signal).catch(() => new Promise<never>(() => {}))
    Promise.race([watch, renewals(lease, signal), lapse(lease, signal)]).then(onLost, () => {})
  }, QUIET_MS)
  return () => {
    clearTimeout(timer)
    stopped?.abort()
  }
}

/** Renews until the lease is lost, or `signal` aborts. Its waits do not keep the process alive. */
export async function renewals(lease: Lease<unknown>, signal: AbortSignal): Promise<LeaseLostError> {
  for (;;) {
    await pause(Math.max(100, lease.remainingMs - (lease.termMs * 2) / 3), signal, false)
    try {
      await lease.renew(signal)
    } catch (error) {
      if (error instanceof LeaseLostError) return error
    }
  }
}

async function lapse(lease: Lease<unknown>, signal: AbortSignal): Promise<LeaseLostError> {
  while (lease.remainingMs > 0) await pause(lease.remainingMs, signal)
  return new LeaseLostError('LEASE_EXPIRED', 'The lease lapsed, because it could not be renewed in time.')
}
