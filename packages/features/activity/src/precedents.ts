import type { ActionSummary } from '@leasegate/contract/activity'
import type { Action, OrgDb } from '@leasegate/db'
import { summarize } from './actions.ts'

const SIMILAR = { read: 30, shown: 4 }

export interface Precedents {
  /** What people last decided on the same operation. */
  similar: (ActionSummary & { verdict: string; by: string; decidedAt: Date })[]
  /** An equal write that succeeded in the last day. */
  equalWrite?: ActionSummary
}

/** What an approver should know of earlier actions before deciding on this one. */
export async function readPrecedents(db: OrgDb, id: string): Promise<Precedents> {
  const action = await db.action.findFirst({ where: { id } })
  if (!action) return { similar: [] }
  const [similar, equalWrite] = await Promise.all([similarDecisions(db, action), findEqualWrite(db, action)])
  return { similar, equalWrite }
}

async function similarDecisions(db: OrgDb, { id, operation }: Action): Promise<Precedents['similar']> {
  const actions = await db.action.findMany({
    where: { decision: 'ask', operation, state: { not: 'pending' }, id: { not: id } },
    orderBy: { id: 'desc' },
    take: SIMILAR.read,
  })
  const approvals = await db.approval.findMany({
    where: { actionId: { in: actions.map((action) => action.id) } },
    orderBy: { id: 'desc' },
  })
  const decided = actions.flatMap((action) => {
    const last = approvals.find(({ actionId }) => actionId === action.id)
    return last ? [{ ...summarize(action), verdict: last.verdict, by: last.email, decidedAt: last.createdAt }] : []
  })
  return decided.slice(0, SIMILAR.shown)
}

/** Equal writes share their identity, which is stored only where it differs from the digest. Each case has an index. */
async function findEqualWrite(
  db: OrgDb,
  { orgId, write, identity, digest }: Action,
): Promise<ActionSummary | undefined> {
  if (!write) return undefined
  const shared = identity ?? digest
  const [latest] = await db.$queryRaw<{ id: string }[]>`
    WITH written AS NOT MATERIALIZED (
      SELECT id, identity, digest, ended_at FROM actions
      WHERE org_id = ${orgId} AND write AND state = 'succeeded' AND ended_at > now() - interval '1 day'
    )
    (SELECT id, ended_at FROM written WHERE identity = ${shared} ORDER BY ended_at DESC LIMIT 1)
    UNION ALL
    (SELECT id, ended_at FROM written WHERE identity IS NULL AND digest = ${shared} ORDER BY ended_at DESC LIMIT 1)
    ORDER BY ended_at DESC LIMIT 1`
  const found = latest && (await db.action.findFirst({ where: { id: latest.id } }))
  return found ? summarize(found) : undefined
}
