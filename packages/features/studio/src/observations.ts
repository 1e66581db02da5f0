import type { Args, CheckAnswer, Decision, Effect } from '@leasegate/contract'
import type { ObservedOperation, OrgDb } from '@leasegate/db'
import { actingTask, type Caller, checkAction, getOperation, type World } from '@leasegate/ledger'
import { redact, redactText } from '@leasegate/secrets'

const SLOTS = 25
const MAX_OPERATIONS = 500
const MAX_ARGS_LENGTH = 8192
/** An agent counts as unprotected for this long after its last observed call. */
const UNPROTECTED_MS = 86_400_000

export interface Observed {
  readonly agent: string
  readonly operation: string
  readonly answer: CheckAnswer
  /** Redacted. */
  readonly args: unknown
  /** Whether the task could act at all. What a dead token sends is not recorded. */
  readonly isLive: boolean
}

/** Decides as a check does, and redacts the arguments by the policy that decided. Pass the result to `recordObservation`. */
export function observeAction(world: World, caller: Caller, effect: Effect): Observed {
  const { operation } = effect
  const answer = checkAction(world, caller, effect)
  const { value: args } = redact(effect.args, getOperation(world, operation)?.redact ?? [])
  return { agent: actingTask(world, caller).agent, operation, answer, args, isLive: !answer.code?.startsWith('TASK_') }
}

/** Counts a call, and keeps it among the latest. Past 500 operations an agent's new ones are not recorded. */
export async function recordObservation(db: OrgDb, orgId: string, observed: Observed): Promise<void> {
  const { agent, operation, answer, isLive } = observed
  if (!isLive) return
  const { decision, code = null, rule = null } = answer
  const resource = answer.resource === undefined ? null : redactText(answer.resource)
  const json = JSON.stringify(observed.args ?? {})
  const args = json.length > MAX_ARGS_LENGTH ? null : json
  const count = (wanted: Decision): number => Number(decision === wanted)
  await db.$executeRaw`
    WITH counted AS (
      INSERT INTO observed_operations AS old
        (org_id, agent, operation, allowed, asked, denied, least_resource, most_resource, last_at)
      SELECT ${orgId}, ${agent}, ${operation}, ${count('allow')}, ${count('ask')}, ${count('deny')},
        ${resource ?? ''}, ${resource ?? ''}, now()
      WHERE (SELECT count(*) < ${MAX_OPERATIONS} OR bool_or(operation = ${operation})
        FROM observed_operations WHERE org_id = ${orgId} AND agent = ${agent})
      ON CONFLICT (org_id, agent, operation) DO UPDATE SET
        allowed = old.allowed + excluded.allowed, asked = old.asked + excluded.asked, denied = old.denied + excluded.denied,
        least_resource = least(old.least_resource COLLATE "C", excluded.least_resource),
        most_resource = greatest(old.most_resource COLLATE "C", excluded.most_resource),
        last_at = excluded.last_at
      RETURNING org_id, agent, operation, (allowed + asked + denied)::bigint % ${SLOTS} AS slot
    )
    INSERT INTO observations (org_id, agent, operation, slot, resource, args, decision, code, rule, created_at)
    SELECT *, ${resource}, ${args}, ${decision}, ${code}, ${rule}, now() FROM counted
    ON CONFLICT (org_id, agent, operation, slot) DO UPDATE SET
      resource = excluded.resource, args = excluded.args, decision = excluded.decision, code = excluded.code,
      rule = excluded.rule, created_at = excluded.created_at`
}

export interface ObservedAgent {
  readonly agent: string
  readonly lastAt: Date
  readonly unprotected: boolean
  readonly operations: ObservedOperation[]
}

export async function observedAgents(db: OrgDb): Promise<ObservedAgent[]> {
  const rows = await db.observedOperation.findMany({ orderBy: [{ agent: 'asc' }, { operation: 'asc' }] })
  return [...Map.groupBy(rows, (row) => row.agent)].map(([agent, operations]) => {
    const lastAt = new Date(Math.max(...operations.map((row) => row.lastAt.getTime())))
    return { agent, lastAt, unprotected: Date.now() - lastAt.getTime() < UNPROTECTED_MS, operations }
  })
}

export interface ObservedCall {
  readonly slot: number
  readonly operation: string
  readonly resource: string | null
  /** Undefined when they were too large to keep. */
  readonly args: Args | undefined
  readonly decision: string
  readonly code: string | null
  readonly rule: string | null
  readonly createdAt: Date
}

export async function latestObservations(db: OrgDb, agent: string, operation?: string): Promise<ObservedCall[]> {
  const rows = await db.observation.findMany({
    where: { agent, operation },
    orderBy: { createdAt: 'desc' },
    omit: { orgId: true },
  })
  return rows.map((row) => ({ ...row, args: row.args === null ? undefined : JSON.parse(row.args) }))
}

/** Starts an agent's record afresh, as after a change of policy or once it is protected. */
export async function forgetObservations(db: OrgDb, agent: string): Promise<void> {
  await db.observation.deleteMany({ where: { agent } })
  await db.observedOperation.deleteMany({ where: { agent } })
}
