import type { Grant } from '@leasegate/contract'
import { containing, type OrgDb } from '@leasegate/db'
import { type Page, toPage } from './scan.ts'

const PAGE_ROWS = 50

export interface AgentSummary {
  /** The agent's name. */
  id: string
  state: string
  owner: string | null
  grants: Grant[]
}

/** A page of agents by name. `q` is part of a name or an owner. */
export async function searchAgents(
  db: OrgDb,
  { q, state, cursor }: { q?: string; state?: string; cursor?: string },
): Promise<Page<AgentSummary>> {
  const rows = await db.agent.findMany({
    where: { id: { gt: cursor }, state, OR: q ? [{ id: containing(q) }, { owner: containing(q) }] : undefined },
    select: { id: true, state: true, owner: true, grants: true },
    orderBy: { id: 'asc' },
    take: PAGE_ROWS + 1,
  })
  return toPage(rows as AgentSummary[], PAGE_ROWS, null)
}
