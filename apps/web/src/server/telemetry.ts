import { readConfig } from '@leasegate/config'
import { openTelemetry, type Telemetry, traceRequests } from '@leasegate/telemetry'

// Next loads this module more than once, and there is one port to listen on.
const shared = globalThis as { leasegateTelemetry?: Telemetry }

/** Keeps the names of procedures and sections, and nothing that names an organization or a record. */
function routeOf(path: string): string | undefined {
  if (path === '/metrics' || path.startsWith('/_next/')) return undefined
  const [, procedures] = /^\/api\/trpc\/[^/]+\/([\w.,]{0,200})/.exec(path) ?? []
  if (procedures !== undefined) return `/api/trpc/:org/${procedures}`
  const [, first = '', slug, section = '', more] = path.split('/')
  if (first !== 'o') return `/${first}${slug ? '/*' : ''}`
  return `/o/:org/${section}${more ? '/*' : ''}`
}

function open(): Telemetry {
  const opened = openTelemetry('web', readConfig())
  if (opened.trace) traceRequests(opened.trace, routeOf)
  return opened
}

export const telemetry = (): Telemetry => (shared.leasegateTelemetry ??= open())
