import { randomBytes } from 'node:crypto'
import { EVENT_VERSION, hashBody, hashEvent } from '@leasegate/audit/chain'
import { iso, type Kind, type World } from '@leasegate/authority'
import { noticeOf } from './feed.ts'
import type { StoredHead, Touched } from './load.ts'
import { type Row, tables, toRow } from './rows.ts'

const SALT_BYTES = 16
const BYTES_PER_LEASE = 2048

export const COMMIT_STATEMENT =
  'SELECT ledger_commit($1, $2::jsonb, $3::jsonb, $4::jsonb, $5::jsonb, $6::jsonb, $7::jsonb, $8::jsonb) AS result'

/** The organizations that were written, or null when an idempotency key that was taken to be new exists. */
export type Written = readonly string[] | null

export interface Commit {
  readonly head: StoredHead
  /** About how much there is to write, in leases. */
  readonly size: number
  /** One line of tab-separated fields for each event. A body is JSON, so it holds neither a tab nor a line end. */
  readonly events: readonly string[]
  /** The rows for each further parameter of `COMMIT_STATEMENT`. */
  readonly lists: readonly (readonly object[])[]
}

export function commitValues(commits: readonly Commit[]): (string | null)[] {
  const lists = (commits[0]?.lists ?? []).map((_, parameter) => {
    const rows = ([] as object[]).concat(...commits.map(({ lists }) => lists[parameter] ?? []))
    return rows.length > 0 ? JSON.stringify(rows) : null
  })
  return [([] as string[]).concat(...commits.map(({ events }) => events)).join('\n'), ...lists]
}

function chainEvents(world: World, from: StoredHead, touched: Touched): { lines: string[]; hash: string } {
  const { org } = from
  const { events } = world
  if (events.length === 0 && world.revision > 0)
    throw new Error('A command changed the ledger without recording an event')
  const time = iso(world.now)
  const salts = randomBytes(SALT_BYTES * events.length).toString('hex')
  let { seq, hash } = from
  const lines = events.map(({ type, body }, index) => {
    const salt = salts.substring(index * SALT_BYTES * 2, (index + 1) * SALT_BYTES * 2)
    const bodyHash = hashBody(salt, body)
    seq++
    hash = hashEvent(hash, { version: EVENT_VERSION, org, seq, time, type, bodyHash })
    const changes = index === events.length - 1 ? JSON.stringify(touched) : ''
    return `${org}\t${seq}\t${EVENT_VERSION}\t${time}\t${type}\t${salt}\t${body}\t${bodyHash}\t${hash}\t${changes}`
  })
  return { lines, hash }
}

/** Turns what a group of commands did into the rows that store it. */
export function prepareCommit(world: World, from: StoredHead): Commit {
  const { org } = from
  const touched: Touched = {}
  // The tables that leases write have statements of their own in `ledger_commit`.
  const fresh: Partial<Record<Kind, Row[]>> = { idempotency: [], action: [] }
  const upserts: Partial<Record<Kind, Row[]>> = { action: [], task: [], counter: [] }
  const others: { org_id: string; name: string; ids: string[]; rows: Row[] }[] = []

  for (const [kind, changed] of Object.entries(world.changes) as [Kind, NonNullable<World['changes'][Kind]>][]) {
    const ids: string[] = []
    const rows: Row[] = []
    for (const [id, record] of changed) {
      const isNew = record !== undefined && world.added.has(record)
      if (!isNew) ids.push(id)
      if (record) ((isNew && fresh[kind]) || upserts[kind] || rows).push(toRow(org, record))
    }
    if (ids.length > 0) touched[kind] = ids
    const isWritten = kind !== 'member' && kind !== 'event' && !upserts[kind]
    if (isWritten && ids.length + rows.length > 0) others.push({ org_id: org, name: tables[kind], ids, rows })
  }

  const events = chainEvents(world, from, touched)
  const { dueAt, unknowns, now: timeMs } = world
  const head = { ...from, seq: from.seq + events.lines.length, hash: events.hash, timeMs, dueAt, unknowns }
  const { seq, hash } = head
  const notice = noticeOf(world, touched)
  const heads = [
    { org_id: org, from_hash: from.hash, seq, hash, time: iso(timeMs), due_at: iso(dueAt), unknowns, notice },
  ]
  const lists = [heads, fresh.idempotency, fresh.action, upserts.action, upserts.task, upserts.counter, others]
  const size = world.events.reduce((sum, { body }) => sum + Math.ceil(body.length / BYTES_PER_LEASE), 0)
  return { head, size, events: events.lines, lists: lists.map((rows) => rows ?? []) }
}
