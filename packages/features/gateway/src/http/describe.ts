import { isUtf8 } from 'node:buffer'
import { hash } from 'node:crypto'
import { MIMEType } from 'node:util'
import { type Answer, type Effect, Problem, parseStrictJson } from '@leasegate/contract'
import type { Relay } from '@leasegate/ledger'
import { denyUnknown, type Visit } from '../gateway.ts'
import type { Connection } from './connections.ts'
import { looseFieldNames, refuseOverrideFields, refuseOverrideHeaders } from './overrides.ts'
import type { Match } from './router.ts'

/** A request as the agent sent it. */
export interface HttpRequest {
  readonly method: string
  /** Path and query, still encoded, below the connection's URL. */
  readonly target: string
  readonly headers: Readonly<Record<string, string | string[] | undefined>>
  readonly body: Buffer | undefined
}

export interface RoutedRequest extends HttpRequest, Match {
  readonly query: string
}

export const CONDITIONS = ['if-match', 'if-none-match', 'if-modified-since', 'if-unmodified-since']
const MAX_VERSION_LENGTH = 255

const invalid = (detail: string): Problem => new Problem('REQUEST_INVALID', detail)

/** Finds a request's route. Without one, it logs a denial and returns that. */
export async function routeRequest(
  { upstream: connection, run }: Visit<Connection>,
  request: HttpRequest,
  relay: Relay,
): Promise<RoutedRequest | { denial: Answer }> {
  const { method, target } = request
  const [, rawPath = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(target) ?? []
  const match = connection.match(method, rawPath || '/')
  if (!match) {
    // No route's name has a colon.
    const effect = {
      operation: `http.${connection.name}.unmapped:${method}`,
      resource: rawPath.slice(1, 1025) || undefined,
    }
    const why = `${connection.name} has no route for ${method} ${rawPath}.`
    return { denial: await run((world, caller) => denyUnknown(world, caller, effect, relay, why)) }
  }
  refuseOverrideHeaders(Object.keys(request.headers))
  if (/[^!-~]|[#;]/.test(query)) throw invalid('The query must be percent-encoded, ";" and "#" included.')
  return { ...request, ...match, query }
}

/** Servers disagree on which of two values counts, so a field is either always a list or never repeated. */
function fieldsOf(encoded: string, lists: readonly string[]): Record<string, string | string[]> {
  const fields = new Map<string, string | string[]>()
  for (const [name, value] of new URLSearchParams(encoded)) {
    const known = fields.get(name)
    if (Array.isArray(known)) known.push(value)
    else if (known !== undefined)
      throw invalid(`The field ${name} is repeated, and the route does not have it as a list.`)
    else fields.set(name, name.endsWith('[]') || lists.includes(name) ? [value] : value)
  }
  refuseOverrideFields(fields.keys())
  return Object.fromEntries(fields)
}

function mediaTypeOf(header: unknown): MIMEType {
  try {
    return new MIMEType(String(header ?? 'application/octet-stream'))
  } catch {
    throw new Problem('MEDIA_TYPE_UNSUPPORTED', 'The Content-Type cannot be read.')
  }
}

/** A body that is neither JSON nor a form is a string, on which a condition about its fields fails, and so denies. */
function readBody({ headers, route }: RoutedRequest, body: Buffer): unknown {
  const { subtype, params } = mediaTypeOf(headers['content-type'])
  if (headers['content-encoding'] || !/^(?:utf-?8|us-ascii)$/i.test(params.get('charset') ?? 'utf-8')) {
    throw new Problem(
      'MEDIA_TYPE_UNSUPPORTED',
      'Send the body uncompressed, and text as UTF-8, so that rules can read it.',
    )
  }
  const [isText, text] = [isUtf8(body), new TextDecoder().decode(body)]
  if (isText && /(?:^|\+)json$/.test(subtype)) {
    const json = parseStrictJson(text, 'text')
    if (typeof json === 'object' && !Array.isArray(json)) refuseOverrideFields(Object.keys(json ?? {}))
    return json
  }
  const form = subtype === 'x-www-form-urlencoded' && fieldsOf(text, route.lists)
  refuseOverrideFields(looseFieldNames(headers['content-type']?.toString(), body))
  return isText ? form || text : `${body.length} bytes that are not text`
}

export function pickHeaders({ headers }: HttpRequest, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    names.flatMap((name) => (headers[name] === undefined ? [] : [[name, String(headers[name])]])),
  )
}

/** As a version rather than arguments, other conditions need another approval but do not get round an unknown outcome. */
function versionOf(request: HttpRequest): string | undefined {
  const conditions = Object.entries(pickHeaders(request, CONDITIONS))
  // Doubled, a value's own semicolon cannot pass for the start of the next condition.
  const text = conditions.map(([name, value]) => `${name}: ${value.replaceAll(';', ';;')}`).join('; ')
  return Buffer.byteLength(text) > MAX_VERSION_LENGTH ? `conditions: ${hash('sha256', text)}` : text || undefined
}

/** The action that a request is. Its digest covers the bytes that will be forwarded. */
export function describeRequest(connection: Connection, request: RoutedRequest): Effect {
  const { route, parameters, path, query, body } = request
  return {
    operation: `http.${connection.name}.${route.name}`,
    resource: path || undefined,
    resourceVersion: versionOf(request),
    args: {
      path: parameters,
      query: fieldsOf(query, route.lists),
      ...(connection.passHeaders.length > 0 && { headers: pickHeaders(request, connection.passHeaders) }),
      ...(body?.length && { body: readBody(request, body), bodySha256: hash('sha256', body) }),
    },
  }
}
