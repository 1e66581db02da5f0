import {
  type ChainedEvent,
  checkEvent,
  checkStatement,
  type Gap,
  GENESIS_HASH,
  publicKeys,
  signStatement,
} from '@leasegate/audit'
import { MIN_RETENTION_DAYS } from '@leasegate/contract'
import type { Gap as GapRow, OrgDb } from '@leasegate/db'
import { getJwks, signAsOrg, type Transaction } from '@leasegate/ledger'

export const DAY_MS = 86_400_000

type Span = Pick<Gap, 'previousSeq' | 'previousHash' | 'seq' | 'hash' | 'time'>

export const toGap = ({ orgId, previousSeq, seq, time, signedAt, ...rest }: GapRow): Gap => ({
  kind: 'gap',
  org: orgId,
  previousSeq: Number(previousSeq),
  seq: Number(seq),
  time: time.toISOString(),
  signedAt: signedAt.toISOString(),
  ...rest,
})

/** The chain's hash at each of these events, if it is stored or is the last of a gap. */
export async function readHashes(db: OrgDb, seqs: number[]): Promise<Map<number, string>> {
  const query = { where: { seq: { in: seqs } }, select: { seq: true, hash: true } } as const
  const rows = [...(await db.event.findMany(query)), ...(await db.gap.findMany(query))]
  return new Map(rows.map(({ seq, hash }) => [Number(seq), hash])).set(0, GENESIS_HASH)
}

const refuse = (why: string): Error => new Error(`Retention has stopped, so as not to destroy evidence. ${why}`)

/** Joins the spans that touch. */
function merge(spans: Span[]): Span[] {
  const merged: Span[] = []
  for (const { previousSeq, previousHash, seq, hash, time } of spans.toSorted((a, b) => a.seq - b.seq)) {
    const last = merged.at(-1)
    if (last?.seq !== previousSeq) merged.push({ previousSeq, previousHash, seq, hash, time })
    else if (last.hash === previousHash) Object.assign(last, { seq, hash, time })
    else throw refuse(`The log does not link up after event ${previousSeq}.`)
  }
  return merged
}

/**
 * Deletes events, given in order, and leaves signed gaps in their place. They are signed now and not at export, so
 * that writing to the database is not enough to make recent or administrative events vanish.
 */
export async function replaceByGaps({ orgId, db, run }: Transaction, events: ChainedEvent[]): Promise<void> {
  const seqs = events.map(({ seq }) => seq)
  const hashes = await readHashes(
    db,
    seqs.map((seq) => seq - 1),
  )
  // Another pass has been here since they were read.
  if ((await db.event.count({ where: { seq: { in: seqs } } })) < seqs.length) return
  // The term comes from the database, and so does the ledger's time. This machine's clock does not.
  const latestMs = Date.now() - MIN_RETENTION_DAYS * DAY_MS
  const spans = events.map((event) => {
    if (Date.parse(event.time) > latestMs)
      throw refuse(`Event ${event.seq} is less than ${MIN_RETENTION_DAYS} days old.`)
    const previous = { seq: event.seq - 1, hash: hashes.get(event.seq - 1) ?? '' }
    const fault = checkEvent(previous, event)
    if (fault) throw refuse(fault.message)
    return { ...event, previousSeq: previous.seq, previousHash: previous.hash }
  })
  const runs = merge(spans)
  const touching = {
    OR: [{ seq: { in: runs.map((span) => span.previousSeq) } }, { previousSeq: { in: runs.map((span) => span.seq) } }],
  }
  const neighbours = (await db.gap.findMany({ where: touching })).map(toGap)
  const keys = publicKeys(await run(getJwks))
  for (const gap of neighbours) {
    const fault = checkStatement(gap, keys)
    if (fault) throw refuse(fault.message)
  }

  const signedAt = new Date().toISOString()
  const merged = merge([...runs, ...neighbours])
  const gaps = await run((world) =>
    merged.map((span) =>
      signStatement({ kind: 'gap', org: orgId, ...span, signedAt }, (type, payload) => signAsOrg(world, type, payload)),
    ),
  )
  await db.event.deleteMany({ where: { seq: { in: seqs } } })
  await db.checkpoint.deleteMany({ where: { seq: { in: seqs } } })
  await db.gap.deleteMany({ where: touching })
  await db.gap.createMany({ data: gaps.map(({ kind: _, org, ...gap }) => ({ orgId: org, ...gap })) })
}
