import type { ChainedEvent } from '@leasegate/audit'
import type { Event, OrgDb } from '@leasegate/db'

/** A page is at most this many events and, but for its first, this many bytes of bodies. */
const PAGE_EVENTS = 1000
const PAGE_BYTES = 2 * 1024 * 1024

type Row = Omit<Event, 'touched'>

export const toChained = ({ orgId, seq, time, ...rest }: Row): ChainedEvent => ({
  ...rest,
  org: orgId,
  seq: Number(seq),
  time: time.toISOString(),
})

interface Range {
  after: number
  upTo: number
  /** Without them the events read as erased, which is all that checking the chain's links needs. */
  bodies: boolean
}

/** The stored events in order, a bounded page at a time. */
export async function* readChain(
  db: OrgDb,
  orgId: string,
  { after, upTo, bodies }: Range,
): AsyncGenerator<ChainedEvent[]> {
  for (let seq = after; seq < upTo; ) {
    const rows = await db.$queryRaw<Row[]>`
      SELECT org_id AS "orgId", seq, version, time, type, hash, body_hash AS "bodyHash",
        CASE WHEN ${bodies} THEN salt END AS salt, CASE WHEN ${bodies} THEN body END AS body
      FROM (
        SELECT *, sum(octet_length(body)) OVER (ORDER BY seq ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before
        FROM events WHERE org_id = ${orgId} AND seq > ${seq} AND seq <= ${upTo} ORDER BY seq LIMIT ${PAGE_EVENTS}
      ) page WHERE NOT ${bodies} OR coalesce(before, 0) < ${PAGE_BYTES} ORDER BY seq`
    const page = rows.map(toChained)
    if (page.length > 0) yield page
    seq = page.at(-1)?.seq ?? upTo
  }
}
