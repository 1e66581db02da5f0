import { type ActionRequested, idFloor } from '@leasegate/contract'
import type { OrgDb } from '@leasegate/db'

const PAGE_EVENTS = 2000
const PAGE_BYTES = 4 * 1024 * 1024

export interface Recorded {
  readonly seq: bigint
  readonly time: Date
  /** Undefined once it has been erased. */
  readonly action: ActionRequested | undefined
}

export async function headSeq(db: OrgDb): Promise<bigint> {
  return (await db.head.findFirstOrThrow({ select: { seq: true } })).seq
}

/** The event just before the first action since a time. Action ids sort by time, so this needs no scan. */
export async function seqBefore(db: OrgDb, since: Date): Promise<bigint | undefined> {
  const first = await db.action.findFirst({
    where: { id: { gte: idFloor('act', Math.max(0, since.getTime())) } },
    orderBy: { id: 'asc' },
    select: { eventSeqs: true },
  })
  return first?.eventSeqs[0] === undefined ? undefined : first.eventSeqs[0] - 1n
}

/** The requests among the next events, bounded in number and in bytes, and the last event that was looked at. */
export async function readRequests(
  db: OrgDb,
  orgId: string,
  after: bigint,
  until: bigint,
): Promise<{ requests: Recorded[]; reached: bigint }> {
  const rows = await db.$queryRaw<{ seq: bigint; time: Date; wanted: boolean; body: string | null }[]>`
    SELECT seq, time, wanted, CASE WHEN wanted THEN body END AS body FROM (
      SELECT seq, time, body, type = 'action.requested' AS wanted,
        sum(octet_length(body)) OVER (ORDER BY seq ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier
      FROM events WHERE org_id = ${orgId} AND seq > ${after} AND seq <= ${until} ORDER BY seq LIMIT ${PAGE_EVENTS}
    ) page WHERE coalesce(earlier, 0) < ${PAGE_BYTES} ORDER BY seq`
  const requests = rows
    .filter((row) => row.wanted)
    .map(({ seq, time, body }) => ({ seq, time, action: body === null ? undefined : JSON.parse(body) }))
  return { requests, reached: rows.at(-1)?.seq ?? until }
}

/** The first events of the given actions, where they have not been erased. */
export async function requestsOf(db: OrgDb, actions: readonly { eventSeqs: bigint[] }[]): Promise<Recorded[]> {
  const seqs = actions.flatMap(({ eventSeqs }) => eventSeqs.slice(0, 1))
  const rows = await db.event.findMany({ where: { seq: { in: seqs } }, orderBy: { seq: 'desc' } })
  return rows.map(({ seq, time, body }) => ({ seq, time, action: body === null ? undefined : JSON.parse(body) }))
}
