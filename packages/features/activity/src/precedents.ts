import { idFloor } from '@leasegate/contract'
import type { ActionSummary } from '@leasegate/contract/activity'
import type { Action, OrgDb } from '@leasegate/db'
import { summarize } from './actions.ts'
import { SCAN_ROWS } from './scan.ts'

const DAY_MS = 86_400_000
const SIMILAR = { read: 30, shown: 4 }

export interface Precedents {
  /** What people last decided on the same operation. */
  similar: (ActionSummary & { verdict: string; by: string; decidedAt: Date })[]
  /** An equal write that succeeded in the last day. */
  equalWrite?: ActionSummary
  /** Set when the day holds too many actions to compare them all: those allowed before this time were not. */
  comparedTo?: Date
}

/** What an approver should know of earlier actions before deciding on this one. */
export async function readPrecedents(db: OrgDb, id: string): Promise<Precedents> {
  const action = await db.action.findFirst({ where: { id } })
  if (!action) return { similar: [] }
  const [similar, equal] = await Promise.all([similarDecisions(db, action), action.write ? equalWrite(db, action) : {}])
  return { similar, ...equal }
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

/** Approved writes are found by index. Indexing allowed ones would slow every settlement, so the latest are scanned. */
async function equalWrite(db: OrgDb, action: Action): Promise<Omit<Precedents, 'similar'>> {
  const { orgId } = action
  const identity = action.identity ?? action.digest
  const dayStart = idFloor('act', Date.now() - DAY_MS)
  const [{ id, comparedTo }] = await db.$queryRaw<[{ id: string | null; comparedTo: Date | null }]>`
    SELECT
      greatest(max(id) FILTER (WHERE equal), (
        SELECT id FROM actions
        WHERE org_id = ${orgId} AND decision = 'ask' AND state = 'succeeded' AND coalesce(identity, digest) = ${identity}
          AND ended_at > now() - interval '1 day' ORDER BY ended_at DESC LIMIT 1
      )) AS id,
      CASE WHEN count(*) = ${SCAN_ROWS} THEN min(created_at) END AS "comparedTo"
    FROM (
      SELECT id, created_at, state = 'succeeded' AND coalesce(identity, digest) = ${identity} AS equal
      FROM actions WHERE org_id = ${orgId} AND id >= ${dayStart} ORDER BY id DESC LIMIT ${SCAN_ROWS}
    ) latest`
  const found = id && (await db.action.findFirst({ where: { id } }))
  return found ? { equalWrite: summarize(found) } : { comparedTo: comparedTo ?? undefined }
}
