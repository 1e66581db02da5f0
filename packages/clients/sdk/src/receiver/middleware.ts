import type { IncomingMessage, ServerResponse } from 'node:http'
import { LeaseRejectedError, UnreachableError } from '../errors.ts'
import { warn } from '../warn.ts'
import type { ReceivedAction, Verifier } from './types.ts'

/** Where a caller puts its handler's `leaseToken`. */
export const LEASE_HEADER = 'leasegate-lease'

/**
 * Middleware for Express, Connect or `node:http`. It calls `next` only for a request whose lease covers the action
 * that `describe` returns, and sets `request.lease`. It answers every other request itself.
 */
export function requireLease<Request extends IncomingMessage>(
  verifier: Verifier,
  describe: (request: Request) => ReceivedAction | Promise<ReceivedAction>,
): (request: Request, response: ServerResponse, next: () => void) => Promise<void> {
  return async (request, response, next) => {
    const token = request.headers[LEASE_HEADER]
    if (typeof token !== 'string') return refuse(response, 403, 'LEASE_MISSING', `Send the lease in ${LEASE_HEADER}.`)
    try {
      Object.assign(request, { lease: await verifier.verify(token, await describe(request)) })
    } catch (error) {
      if (error instanceof LeaseRejectedError) return refuse(response, 403, error.code, error.message)
      // Not passed to `next`, since a plain callback would take that for permission.
      warn('A lease could not be checked', error)
      const status = error instanceof UnreachableError ? 503 : 500
      return refuse(response, status, 'LEASE_UNCHECKED', 'The lease could not be checked. Nothing was done.')
    }
    next()
  }
}

function refuse(response: ServerResponse, status: number, code: string, detail: string): void {
  response.writeHead(status, { 'content-type': 'application/problem+json' })
  response.end(JSON.stringify({ status, code, detail, retryable: status === 503 }))
}
