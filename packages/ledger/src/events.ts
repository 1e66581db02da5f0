import type { LedgerEvent } from '@leasegate/contract'
import type { OrgDb } from '@leasegate/db'

export interface EventFilter {
  /** Only events with a greater `seq`. */
  readonly after?: number
  readonly seqs?: readonly number[]
  readonly types?: readonly string[]
  readonly limit?: number
}

/** Events in order, with their bodies parsed. Features' own events are among them, though their types are not listed. */
export async function readEvents(db: OrgDb, { after, seqs, types, limit = 1000 }: EventFilter): Promise<LedgerEvent[]> {
  const rows = await db.event.findMany({
    where: { seq: { gt: after, in: seqs && [...seqs] }, type: types && { in: [...types] } },
    select: { seq: true, time: true, type: true, body: true },
    orderBy: { seq: 'asc' },
    take: limit,
  })
  return rows.map(
    ({ seq, time, type, body }) =>
      ({ seq: Number(seq), time, type, body: body ? JSON.parse(body) : undefined }) as LedgerEvent,
  )
}
