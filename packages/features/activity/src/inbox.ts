import type { Requirement } from '@leasegate/contract'
import type { ActionSummary } from '@leasegate/contract/activity'
import type { OrgDb } from '@leasegate/db'
import { searchActions, summarize } from './actions.ts'

/** One agent's flood must not push another's request out of sight. */
export const LISTED_PER_AGENT = 50
const LISTED = 500

export interface Inbox {
  /** Oldest first, so that a new request never moves the ones above it. */
  items: (ActionSummary & { given: number; needed: number })[]
  heldBack: { agent: string; count: number }[]
}

export async function readInbox(
  db: OrgDb,
  { state, agent, q }: { state: 'pending' | 'approved'; agent?: string; q?: string },
): Promise<Inbox> {
  const where = { state, agent, OR: q ? searchActions(q) : undefined }
  const open = await db.action.findMany({ where, select: { id: true, agent: true }, orderBy: { id: 'asc' } })
  const byAgent = [...Map.groupBy(open, (action) => action.agent)]
  const share = Math.max(1, Math.min(agent ? LISTED : LISTED_PER_AGENT, Math.floor(LISTED / byAgent.length)))
  const ids = byAgent.flatMap(([, actions]) => actions.slice(0, share).map(({ id }) => id))
  const [actions, approvals] = await Promise.all([
    db.action.findMany({ where: { id: { in: ids }, state }, orderBy: { id: 'asc' } }),
    db.approval.findMany({ where: { actionId: { in: ids } }, select: { actionId: true, rule: true } }),
  ])
  const approvalsOf = Map.groupBy(approvals, ({ actionId }) => actionId)
  return {
    items: actions.map((action) => {
      const progress = { given: 0, needed: 0 }
      for (const { rule, count } of (action.requirements ?? []) as unknown as Requirement[]) {
        progress.needed += count
        progress.given += Math.min(
          count,
          approvalsOf.get(action.id)?.filter((approval) => approval.rule === rule).length ?? 0,
        )
      }
      return { ...summarize(action), ...progress }
    }),
    heldBack: byAgent
      .map(([name, { length }]) => ({ agent: name, count: length - share }))
      .filter(({ count }) => count > 0),
  }
}
