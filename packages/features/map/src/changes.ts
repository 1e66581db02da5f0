import { describeEvent } from '@leasegate/audit/sentences'
import { type EventBodies, type Grant, idFloor } from '@leasegate/contract'
import { beyond, type Org } from './model.ts'

const PAGE_ROWS = 50

/** An agent's grants just before an event. Undefined if the event that set them may have been erased. */
export async function grantsBefore({ org, db }: Org, name: string, seq: number): Promise<Grant[] | undefined> {
  // The two NOT LIKEs name the partial index that leaves out actions and tasks.
  const [row] = await db.$queryRaw<{ body: string | null }[]>`
    SELECT body FROM events
    WHERE org_id = ${org.id} AND seq < ${seq} AND type NOT LIKE 'action.%' AND type NOT LIKE 'task.%'
      AND CASE WHEN type IN ('agent.created', 'agent.changed') THEN body IS NULL OR body::json ->> 'name' = ${name} END
    ORDER BY seq DESC LIMIT 1`
  return row?.body ? JSON.parse(row.body).grants : undefined
}

export interface Change {
  seq: number
  time: Date
  type: string
  sentence: string
  /** For an agent: what it can now do that it could not, and the reverse. Absent if the earlier record is. */
  gained?: Grant[]
  lost?: Grant[]
}

/** Changes of standing authority, newest first. */
export async function listChanges(
  org: Org,
  { since, cursor = Number.MAX_SAFE_INTEGER }: { since: string; cursor?: number },
): Promise<{ items: Change[]; nextCursor?: number; tasksStarted: number }> {
  const rows = await org.db.$queryRaw<{ seq: bigint; time: Date; type: string; body: string | null }[]>`
    SELECT seq, time, type, body FROM events
    WHERE org_id = ${org.org.id} AND seq < ${cursor} AND type NOT LIKE 'action.%' AND type NOT LIKE 'task.%'
      AND time >= ${new Date(since)} AND type ~ '^(agent|key|policy|operation|org|mcp|tool|connection|machine|memory)[.-]'
    ORDER BY seq DESC LIMIT ${PAGE_ROWS + 1}`
  const items: Change[] = []
  for (const { time, type, ...row } of rows.slice(0, PAGE_ROWS)) {
    const [seq, body] = [Number(row.seq), row.body && JSON.parse(row.body)]
    const change: Change = { seq, time, type, sentence: describeEvent({ type, body }) }
    if (body && (type === 'agent.created' || type === 'agent.changed')) {
      const { name, grants } = body as EventBodies['agent.changed']
      const before = type === 'agent.created' ? [] : await grantsBefore(org, name, seq)
      if (before) Object.assign(change, { gained: beyond(grants, before), lost: beyond(before, grants) })
    }
    items.push(change)
  }
  const floor = idFloor('tsk', Math.max(0, Date.parse(since)))
  const tasksStarted = await org.db.task.count({ where: { id: { gte: floor }, standing: false } })
  return { items, nextCursor: rows.length > PAGE_ROWS ? items.at(-1)?.seq : undefined, tasksStarted }
}
