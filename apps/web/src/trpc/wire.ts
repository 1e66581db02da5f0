import type { TRPCDataTransformer } from '@trpc/server'

export const MAX_BATCH_CALLS = 20

/*
 * Carries dates and bigints as tagged strings. The usual transformers throw on a key named `constructor` or
 * `__proto__`, and an agent's arguments may hold either: one such action would take the whole inbox down.
 */

function mapLeaves(value: unknown, leaf: (value: unknown) => unknown): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Date) return leaf(value)
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, leaf))
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, leaf)]))
}

function tag(value: unknown): unknown {
  if (value instanceof Date) return `$D${value.toJSON()}`
  if (typeof value === 'bigint') return `$N${value}`
  return typeof value === 'string' && value.startsWith('$') ? `$${value}` : value
}

function untag(value: unknown): unknown {
  if (typeof value !== 'string') return value
  if (value.startsWith('$D')) return new Date(value.slice(2))
  if (/^\$N-?\d{1,40}$/.test(value)) return BigInt(value.slice(2))
  return value.startsWith('$$') ? value.slice(1) : value
}

export const wire: TRPCDataTransformer = {
  serialize: (value) => mapLeaves(value, tag),
  deserialize: (value) => mapLeaves(value, untag),
}
