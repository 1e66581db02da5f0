import { idFloor } from '@leasegate/contract'
import type { OrgDb } from '@leasegate/db'

const BATCH_EVENTS = 100_000n
const KEPT_MS = { minute: 2 * 3_600_000, hour: 3 * 86_400_000 }
/** A wait is counted under the power of this that is nearest to its milliseconds, which keeps a median within 3%. */
export const WAIT_BASE = 1.05

type Position = { seq: bigint; time: Date }

const position = { select: { seq: true, time: true } } as const

/** Adds the events since the last run to the organization's rollups. Safe to run from many processes at once. */
export async function rollUp(db: OrgDb, orgId: string): Promise<void> {
  const head = await db.head.findFirst(position)
  if (!head) return
  for (;;) {
    const from = (await db.rollupCursor.findFirst(position)) ?? { seq: 0n, time: new Date(0) }
    if (from.seq >= head.seq) return
    const where = { seq: { gte: from.seq + BATCH_EVENTS, lte: head.seq } }
    await add(db, orgId, from, (await db.event.findFirst({ where, orderBy: { seq: 'asc' }, ...position })) ?? head)
  }
}

/** Days are kept for good. */
export async function forgetOldSpans(db: OrgDb): Promise<void> {
  for (const [span, keptMs] of Object.entries(KEPT_MS)) {
    await db.rollup.deleteMany({ where: { span, startsAt: { lt: new Date(Date.now() - keptMs) } } })
  }
}

/**
 * Of two runs from one position, only the one that moves the cursor adds anything.
 * First decisions are summed from the actions' rows, which is many times cheaper than parsing their events. An id
 * carries the ledger's time, so the id range finds them by index and the seq range makes the cut exact.
 */
function add(db: OrgDb, orgId: string, from: Position, to: Position): Promise<number> {
  return db.$executeRaw`
    WITH claimed AS (
      INSERT INTO rollup_cursors (org_id, seq, time) VALUES (${orgId}, ${to.seq}, ${to.time})
      ON CONFLICT (org_id) DO UPDATE SET seq = excluded.seq, time = excluded.time WHERE rollup_cursors.seq = ${from.seq}
      RETURNING seq
    ), requested AS (
      SELECT date_bin('1 minute', created_at, 'epoch') AS at, agent, decision,
        CASE WHEN decision = 'deny' THEN code || ' ' || operation END AS denial, count(*) AS calls, sum(cost) AS cost
      FROM actions
      WHERE org_id = ${orgId}
        AND id >= ${idFloor('act', from.time.getTime())} AND id < ${idFloor('act', to.time.getTime() + 1)}
        AND event_seqs[1] > ${from.seq} AND event_seqs[1] <= ${to.seq}
      GROUP BY 1, 2, 3, 4
    ), later AS MATERIALIZED (
      SELECT time, type, body::json AS body FROM events
      WHERE org_id = ${orgId} AND seq > ${from.seq} AND seq <= ${to.seq} AND type IN ('action.approved', 'action.leased')
    ), asked AS (
      SELECT later.*, action.* FROM later, LATERAL (
        SELECT agent, created_at FROM actions WHERE org_id = ${orgId} AND id = body ->> 'action' LIMIT 1
      ) action
    ), facts (at, measure, key, value) AS (
      SELECT at, decision, agent, calls::float8 FROM requested
      UNION ALL SELECT at, 'denial', denial, calls FROM requested WHERE denial IS NOT NULL
      UNION ALL SELECT at, 'cost', agent, cost FROM requested WHERE decision = 'allow'
      UNION ALL SELECT time, 'cost', agent, (body ->> 'cost')::float8 FROM asked WHERE type = 'action.leased'
      UNION ALL SELECT time, 'wait',
        round(ln(greatest(1, extract(epoch FROM time - created_at) * 1000)) / ln(${WAIT_BASE}::float8))::text, 1
      FROM asked WHERE body ->> 'complete' = 'true'
    )
    INSERT INTO rollups (org_id, span, measure, starts_at, key, value)
    SELECT ${orgId}, span, measure, date_trunc(span, at, 'UTC'), key, sum(value)
    FROM facts, unnest(ARRAY['minute', 'hour', 'day']) span
    WHERE EXISTS (SELECT FROM claimed) AND (span <> 'minute' OR at >= ${new Date(Date.now() - KEPT_MS.minute)})
    GROUP BY 2, 3, 4, 5
    ON CONFLICT (org_id, span, measure, starts_at, key) DO UPDATE SET value = rollups.value + excluded.value`
}
