import { subscribe } from 'node:diagnostics_channel'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Work } from './traces.ts'

/**
 * Reports each request to this process's HTTP servers, for a framework that has no hooks. `routeOf` gives a path's
 * pattern, or undefined to leave it out. The address itself is never reported, since it may hold a token.
 */
export function traceRequests(trace: (work: Work) => void, routeOf: (path: string) => string | undefined): void {
  subscribe('http.server.request.start', (message) => {
    const { request, response } = message as { request: IncomingMessage; response: ServerResponse }
    const { method, headers, url = '' } = request
    const route = routeOf(url.split('?')[0] as string)
    if (route === undefined) return
    const startedAt = Date.now()
    response.once('close', () => {
      const { statusCode } = response
      const known = statusCode === 404 ? undefined : route
      trace({
        name: `${method} ${known ?? ''}`,
        startedAt,
        failed: statusCode >= 500,
        parent: headers.traceparent,
        attributes: {
          'http.request.method': method,
          'http.route': known,
          'http.response.status_code': statusCode,
          'leasegate.request_id': headers['x-request-id'],
        },
      })
    })
  })
}
