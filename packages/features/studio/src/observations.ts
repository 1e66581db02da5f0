import type { Args } from '@leasegate/contract'
import type { ObservedOperation, OrgDb } from '@leasegate/db'

/** An agent counts as unprotected for this long after its last observed call. */
const UNPROTECTED_MS = 86_400_000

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
