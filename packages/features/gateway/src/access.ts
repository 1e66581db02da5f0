import { Problem } from '@leasegate/contract'
import type { EffectLabel } from '@leasegate/contract/gateway'
import type { OrgDb } from '@leasegate/db'
import { activePolicy, getPolicy, listAgents, type World } from '@leasegate/ledger'
import { matchesPattern } from '@leasegate/policy/patterns'
import { INSTRUCTIONS } from '@leasegate/relay/mcp/names'
import { append, freshId } from '@leasegate/studio/edit'
import { getConnection } from './http/connections.ts'
import { findUpstream, type Kind, operationOf } from './upstreams.ts'

// Reviewing a tool or adding a route allows nothing. These offer the rule and the grant that are still missing.

export interface Labelled {
  readonly operation: string
  readonly effect: EffectLabel
}

export async function operationsOf(db: OrgDb, kind: Kind, name: string): Promise<Labelled[]> {
  await findUpstream(db, kind, name)
  const where = { server: name, state: 'reviewed', name: { not: INSTRUCTIONS } }
  const entries =
    kind === 'http'
      ? (await getConnection(db, name)).routes
      : await db.mcpItem.findMany({ where, select: { name: true, effect: true }, orderBy: { name: 'asc' } })
  return entries.map((entry) => ({
    operation: operationOf({ kind, name }, entry.name),
    effect: entry.effect as EffectLabel,
  }))
}

export interface MissingAccess {
  /** Rules for the operations that no rule names, as YAML: reads are allowed, and writes ask. */
  readonly rules: string | undefined
  /** The active policy with those rules. */
  readonly draft: { source: string; baseVersion: number } | undefined
  /** The agents that hold a grant for any of the operations, and the rest. */
  readonly granted: string[]
  readonly others: string[]
}

const EMPTY_POLICY = 'version: 1\n'
const MAX_IN_ONE_RULE = 1000

export function missingAccess(
  world: World,
  upstream: { kind: Kind; name: string },
  operations: readonly Labelled[],
): MissingAccess {
  const baseVersion = world.org.policyVersion
  const document = activePolicy(world)?.document
  if (!document) throw new Problem('CONFLICT', 'The stored policy cannot be read.')
  const patterns = document.rules.flatMap(({ operation }) => operation)
  const unruled = operations.filter(({ operation }) => !patterns.some((pattern) => matchesPattern(pattern, operation)))
  const rules: { id: string; operation: string[]; decision: string }[] = []
  for (const [effect, decision] of [
    ['read', 'allow'],
    ['write', 'ask'],
  ] as const) {
    const names = unruled.filter((one) => one.effect === effect).map(({ operation }) => operation)
    while (names.length > 0) {
      const id = freshId(`${upstream.kind}-${upstream.name}-${effect}s`, [
        ...document.rules,
        ...document.limits,
        ...rules,
      ])
      rules.push({ id, operation: names.splice(0, MAX_IN_ONE_RULE), decision })
    }
  }
  const agents = listAgents(world).filter(({ state }) => state !== 'revoked')
  // The bare prefix finds the holders of a server that has listed nothing yet.
  const names = [operationOf(upstream, ''), ...operations.map(({ operation }) => operation)]
  const holders = agents.filter(({ grants }) =>
    grants.some(({ operation }) => names.some((name) => matchesPattern(operation, name))),
  )
  const source = baseVersion === 0 ? EMPTY_POLICY : getPolicy(world).source
  return {
    rules: rules.length > 0 ? append(EMPTY_POLICY, 'rules', rules).replace(EMPTY_POLICY, '').trim() : undefined,
    draft: rules.length > 0 ? { source: append(source, 'rules', rules), baseVersion } : undefined,
    granted: holders.map(({ name }) => name),
    others: agents.filter((agent) => !holders.includes(agent)).map(({ name }) => name),
  }
}
