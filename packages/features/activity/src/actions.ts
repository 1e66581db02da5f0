import { idFloor } from '@leasegate/contract'
import type { ActionFilter, ActionSummary } from '@leasegate/contract/activity'
import { type Action, containing, matching, type OrgDb, type Prisma } from '@leasegate/db'
import { type Page, scanFloor, toPage } from './scan.ts'

const idAt = (time: string): string => idFloor('act', Math.max(0, Date.parse(time)))

export function searchActions(q: string): Prisma.ActionWhereInput[] {
  const part = containing(q)
  const columns = ['agent', 'operation', 'resource', 'rule', 'idempotencyKey']
  return [...columns.map((column) => ({ [column]: part })), { id: q }, { taskId: q }, { digest: q }]
}

/** Splits a filter into what an index finds and what has to be tested row by row. */
function conditions(filter: ActionFilter, cursor?: string): Record<'indexed' | 'scanned', Prisma.ActionWhereInput> {
  const { q, agent, task, operation, resource, decision, state, code, since, until } = filter
  const stateIsIndexed = state === 'pending' || state === 'approved' || state === 'unknown'
  return {
    indexed: {
      AND: [{ id: { gte: since && idAt(since), lt: until && idAt(until) } }, { id: { lt: cursor } }],
      taskId: task,
      decision: decision === 'allow' ? undefined : decision,
      state: stateIsIndexed ? state : undefined,
    },
    scanned: {
      agent,
      operation: matching(operation),
      resource: matching(resource),
      code,
      decision: decision === 'allow' ? decision : undefined,
      state: stateIsIndexed ? undefined : state,
      OR: q ? searchActions(q) : undefined,
    },
  }
}

/** The row as the API shows it: times as text, and nothing where the column is null. */
export function summarize(action: Action): ActionSummary {
  const { id, agent, operation, digest, write, cost, charged } = action
  return {
    ...{ id, agent, operation, digest, write, cost, task: action.taskId },
    state: action.state as ActionSummary['state'],
    firstDecision: action.decision as ActionSummary['firstDecision'],
    code: (action.code ?? undefined) as ActionSummary['code'],
    outcomeSource: (action.outcomeSource ?? undefined) as ActionSummary['outcomeSource'],
    rule: action.rule ?? undefined,
    resource: action.resource ?? undefined,
    resourceVersion: action.resourceVersion ?? undefined,
    idempotencyKey: action.idempotencyKey ?? undefined,
    audience: action.audience ?? undefined,
    charged: charged ?? undefined,
    excess: (charged ?? 0) > cost || undefined,
    contradicted: action.contradicted ?? undefined,
    createdAt: action.createdAt.toISOString(),
    leasedAt: action.leasedAt?.toISOString(),
    expiresAt: action.dueAt?.toISOString(),
    endedAt: action.endedAt?.toISOString(),
  }
}

export async function listActions(
  db: OrgDb,
  { cursor, limit, ...filter }: ActionFilter & { cursor?: string; limit: number },
): Promise<Page<Action>> {
  const { indexed, scanned } = conditions(filter, cursor)
  const scans = Object.values(scanned).some((value) => value !== undefined)
  const floor = scans ? await db.action.findFirst({ where: indexed, ...scanFloor }) : null
  const where = { AND: [indexed, scanned, { id: { gte: floor?.id } }] }
  return toPage(await db.action.findMany({ where, orderBy: { id: 'desc' }, take: limit + 1 }), limit, floor)
}
