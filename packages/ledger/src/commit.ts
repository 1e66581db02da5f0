import { randomBytes } from 'node:crypto'
import { EVENT_VERSION, hashBody, hashEvent } from '@leasegate/audit/chain'
import { iso, type Kind, type World } from '@leasegate/authority'
import { noticeOf } from './feed.ts'
import type { StoredHead, Touched } from './load.ts'
import { type Row, tables, toRow } from './rows.ts'

const SALT_BYTES = 16
const BYTES_PER_LEASE = 2048

export const COMMIT_STATEMENT =
  'SELECT ledger_commit($1::json, $2::json, $3::json, $4::json, $5::json, $6::json, $7::json, $8::json) AS result'

/** The organizations that were written, or null when an idempotency key that was taken to be new exists. */
export type Written = readonly string[] | null

export interface Commit {
  readonly head: StoredHead
  /** About how much there is to write, in leases. */
  readonly size: number
  /** The rows for each parameter of `COMMIT_STATEMENT`. */
  readonly lists: readonly (readonly object[])[]
}

export function commitValues(commits: readonly Commit[]): (string | null)[] {
  return (commits[0]?.lists ?? []).map((_, parameter) => {
    const rows = ([] as object[]).concat(...commits.map(({ lists }) => lists[parameter] ?? []))
    return rows.length > 0 ? JSON.stringify(rows) : null
  })
}

function chainEvents(world: World, from: StoredHead, touched: Touched): { rows: Row[]; hash: string } {
  const { org } = from
  const time = iso(world.now)
  const salts = randomBytes(SALT_BYTES * world.events.length).toString('hex')
  let { seq, hash } = from
  const rows = world.events.map(({ type, body }, index): Row => {
    const salt = salts.substring(index * SALT_BYTES * 2, (index + 1) * SALT_BYTES * 2)
    const bodyHash = hashBody(salt, body)
    seq++
    hash = hashEvent(hash, { version: EVENT_VERSION, org, seq, time, type, bodyHash })
    return { org_id: org, seq, version: EVENT_VERSION, time, type, salt, body, body_hash: bodyHash, hash }
  })
  const last = rows.at(-1)
  if (last) last.touched = touched
  else if (world.revision > 0) throw new Error('A command changed the ledger without recording an event')
  return { rows, hash }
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
  const head = { ...from, seq: from.seq + events.rows.length, hash: events.hash, timeMs, dueAt, unknowns }
  const { seq, hash } = head
  const notice = noticeOf(world, touched)
  const heads = [
    { org_id: org, from_hash: from.hash, seq, hash, time: iso(timeMs), due_at: iso(dueAt), unknowns, notice },
  ]
  const lists = [
    heads,
    events.rows,
    fresh.idempotency,
    fresh.action,
    upserts.action,
    upserts.task,
    upserts.counter,
    others,
  ]
  const size = world.events.reduce((sum, { body }) => sum + Math.ceil(body.length / BYTES_PER_LEASE), 0)
  return { head, size, lists: lists.map((rows) => rows ?? []) }
}
