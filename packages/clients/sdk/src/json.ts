import { createHash } from 'node:crypto'
import type { ActionRequest } from './types.ts'

const MAX_DEPTH = 64

/**
 * A deep, frozen copy. Values that JSON would change (a Date, NaN, a Map) are refused, since the gate would judge
 * something other than what the handler gets.
 */
export function frozenCopy<Value>(value: Value, path = 'args', depth = 0): Value {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value
  // Adding zero turns -0 into the 0 that the gate will see.
  if (typeof value === 'number' && Number.isFinite(value)) return (value + 0) as Value
  if (depth >= MAX_DEPTH) throw new TypeError(`The arguments are circular, or nested more than ${MAX_DEPTH} deep.`)
  if (Array.isArray(value)) {
    return Object.freeze(Array.from(value, (item, index) => frozenCopy(item, `${path}[${index}]`, depth + 1))) as Value
  }
  if (!isPlainObject(value)) {
    const found = typeof value === 'number' || value === undefined ? value : `a ${Object(value).constructor?.name}`
    throw new TypeError(`${path} is ${found}, which is not JSON. Convert it before the call.`)
  }
  const members = present(value).map(([key, item]) => [key, frozenCopy(item, `${path}.${key}`, depth + 1)])
  return Object.freeze(Object.fromEntries(members))
}

/** The hex SHA-256 that binds an approval and a lease to one exact action. */
export function digestOf({ operation, resource, resourceVersion, args }: ActionRequest): string {
  return createHash('sha256').update(canonical({ operation, resource, resourceVersion, args })).digest('hex')
}

/** RFC 8785. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  const members = present(value).sort(([a], [b]) => (a < b ? -1 : 1))
  return `{${members.map(([key, item]) => `${JSON.stringify(key)}:${canonical(item)}`).join(',')}}`
}

function present(value: object): [string, unknown][] {
  return Object.entries(value).filter(([, item]) => item !== undefined)
}

/** Not compared with `Object.prototype`, which differs inside a `vm` context such as Jest's. */
function isPlainObject(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  return prototype === null || Object.getPrototypeOf(prototype) === null
}
