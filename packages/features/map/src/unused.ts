import { type AgentView, type Grant, Grants, idFloor, Problem } from '@leasegate/contract'
import { type CallerCommand, changeGrants, getAgent, sharedGrant } from '@leasegate/ledger'
import type { Org } from './model.ts'

export const UNUSED_DAYS = 30

interface Use {
  agent: string
  operation: string
  least: string
  most: string
}

/** The narrowest pattern for all resources between two, in byte order. "" stands for none. */
function patternOf({ least, most }: Use): string {
  if (least === most && least && !least.includes('*')) return least
  const [a, b] = [[...least], [...most]]
  const end = a.findIndex((character, index) => character !== b[index] || character === '*')
  const prefix = a.slice(0, end < 0 ? undefined : end).join('')
  // Only whole segments: orders/17 and orders/18 do not show that orders/2 is unwanted.
  return `${prefix.slice(0, prefix.lastIndexOf('/') + 1)}*`
}

/** For each agent whose grants have stood for the whole period: the part of them that it, or a task below it, has used. */
export async function usedGrants(
  { org, db }: Org,
  agents: readonly AgentView[],
  nowMs: number,
): Promise<Map<string, Grant[]>> {
  const since = new Date(nowMs - UNUSED_DAYS * 86_400_000)
  const old = agents.filter(({ createdAt }) => new Date(createdAt) <= since)
  if (old.length === 0) return new Map()
  const changed = await db.$queryRaw<{ name: string | null }[]>`
    SELECT DISTINCT body::json ->> 'name' AS name FROM events
    WHERE org_id = ${org.id} AND type NOT LIKE 'action.%' AND type NOT LIKE 'task.%' AND type = 'agent.changed' AND time > ${since}`
  const uses = await db.$queryRaw<Use[]>`
    SELECT holder AS agent, operation, min(least) AS least, max(most) AS most FROM (
      SELECT task_id, operation, min(coalesce(resource, '') COLLATE "C") AS least, max(coalesce(resource, '') COLLATE "C") AS most
      FROM actions WHERE org_id = ${org.id} AND id >= ${idFloor('act', since.getTime())} AND decision <> 'deny' GROUP BY 1, 2
    ) used JOIN tasks ON tasks.org_id = ${org.id} AND tasks.id = used.task_id, unnest(tasks.agents) holder GROUP BY 1, 2`
  const byAgent = Map.groupBy(uses, ({ agent }) => agent)
  const recent = new Set(changed.map(({ name }) => name))
  const settled = recent.has(null) ? [] : old.filter(({ name }) => !recent.has(name))
  return new Map(
    settled.map(({ name, grants }) => {
      const used = (byAgent.get(name) ?? []).map((use) => ({ operation: use.operation, resource: patternOf(use) }))
      return [name, used.flatMap((use) => grants.flatMap((grant) => sharedGrant(grant, use) ?? []))]
    }),
  )
}

/** Keeps only what an agent's grants share with these. So a suggestion that has gone stale can give it nothing back. */
export const narrowGrants =
  (name: string, kept: readonly Grant[]): CallerCommand<AgentView> =>
  (world, caller) => {
    const shared = getAgent(world, name).grants.flatMap((grant) => kept.flatMap((use) => sharedGrant(grant, use) ?? []))
    const grants = Grants.safeParse([...new Map(shared.map((grant) => [JSON.stringify(grant), grant])).values()]).data
    if (!grants) throw new Problem('CONFLICT', 'The agent would have too many grants. Narrow them on its page.')
    return changeGrants(world, caller, name, grants)
  }
