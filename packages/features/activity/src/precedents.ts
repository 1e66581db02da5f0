import { idFloor } from '@leasegate/contract'
import type { ActionSummary } from '@leasegate/contract/activity'
import type { OrgDb } from '@leasegate/db'
import { listActions, summarize } from './actions.ts'
import { scanFloor } from './scan.ts'

const DAY_MS = 86_400_000
const SIMILAR_SHOWN = 4

export interface Precedents {
  /** What people last decided on the same operation. */
  similar: (ActionSummary & { verdict: string; by: string; decidedAt: Date })[]
  /** An equal write that was asked for and succeeded in the last day. */
  equalWrite?: ActionSummary
  /** Set when the day holds too many actions to compare them all: those allowed before this time were not. */
  comparedTo?: Date
}

/** What an approver should know of earlier actions before deciding on this one. */
export async function readPrecedents(db: OrgDb, id: string): Promise<Precedents> {
  const action = await db.action.findFirst({ where: { id } })
  if (!action) return { similar: [] }
  const [similar, equal] = await Promise.all([
    similarDecisions(db, action.operation),
    action.write ? equalWrite(db, action.identity ?? action.digest) : {},
  ])
  return { similar: similar.filter((other) => other.id !== id).slice(0, SIMILAR_SHOWN), ...equal }
}

async function similarDecisions(db: OrgDb, operation: string): Promise<Precedents['similar']> {
  const { items } = await listActions(db, { decision: 'ask', operation, limit: 250 })
  const actions = new Map(items.map((action) => [action.id, action]))
  const decided = items.filter(({ state }) => state !== 'pending').map(({ id }) => id)
  const approvals = await db.approval.findMany({
    where: { actionId: { in: decided } },
    orderBy: { id: 'desc' },
    distinct: 'actionId',
    take: SIMILAR_SHOWN + 1,
  })
  return approvals.flatMap(({ actionId, verdict, email, createdAt }) => {
    const action = actions.get(actionId)
    return action ? [{ ...summarize(action), verdict, by: email, decidedAt: createdAt }] : []
  })
}

async function equalWrite(db: OrgDb, identity: string): Promise<Omit<Precedents, 'similar'>> {
  const dayStart = idFloor('act', Date.now() - DAY_MS)
  const floor = await db.action.findFirst({ where: { id: { gte: dayStart } }, ...scanFloor })
  const equal = { state: 'succeeded', OR: [{ identity }, { identity: null, digest: identity }] }
  const found =
    (await db.action.findFirst({ where: { ...equal, id: { gte: floor?.id ?? dayStart } }, orderBy: { id: 'desc' } })) ??
    (floor && (await db.action.findFirst({ where: { ...equal, decision: 'ask', id: { gte: dayStart } } })))
  return found ? { equalWrite: summarize(found) } : { comparedTo: floor?.createdAt }
}
