import { type Mark, notFound, Problem } from '@leasegate/contract'
import type { EffectLabel, McpItemState, McpReview } from '@leasegate/contract/gateway'
import type { OrgDb } from '@leasegate/db'
import { registerOperation, reviseCatalogue } from '@leasegate/ledger'
import { type ItemKind, kindOf } from '@leasegate/relay/mcp/names'
import type { Change } from '../deps.ts'
import { findUpstream, operationOf } from '../upstreams.ts'
import { type Concern, concernsAbout } from './concerns.ts'
import { digestOfDefinition } from './definitions.ts'
import { enforceState, type ItemRow } from './listing.ts'

export interface Item extends McpReview {
  readonly kind: ItemKind
  readonly state: McpItemState
  /** As JSON: what the server lists, and what was reviewed if that is something else. */
  readonly definition: string
  readonly pinned: string | undefined
  readonly concerns: Concern[]
  readonly reviewedBy: string | undefined
  readonly reviewedAt: Date | undefined
}

function itemView(row: ItemRow): Item {
  const kind = kindOf(row.name)
  const pinned = row.pinned !== null && row.pinned !== row.seen ? row.pinned : undefined
  return {
    name: row.name,
    kind,
    state: row.state as McpItemState,
    definition: row.seen,
    pinned,
    digest: digestOfDefinition(row.seen),
    concerns: concernsAbout(JSON.parse(row.seen), pinned && JSON.parse(pinned)),
    // A server's own `readOnlyHint` is shown to the reviewer, and never chosen for them.
    effect: (row.effect as EffectLabel | null) ?? (kind === 'tool' ? 'write' : 'read'),
    marks: row.pinned === null && kind === 'resources' ? ['untrusted'] : (row.marks as Mark[]),
    errorsMeanFailed: row.errorsMeanFailed,
    reviewedBy: row.reviewedBy ?? undefined,
    reviewedAt: row.reviewedAt ?? undefined,
  }
}

export async function listItems(db: OrgDb, server: string): Promise<Item[]> {
  return (await db.mcpItem.findMany({ where: { server }, orderBy: { name: 'asc' } })).map(itemView)
}

/** Pins the definitions that a person saw, with their labels, all or none. It allows nothing by itself. */
export function reviewItems({ orgId, ledger, caller }: Change, name: string, reviews: McpReview[]): Promise<void> {
  if (caller.kind !== 'person') throw new Problem('FORBIDDEN', 'Only a person can review a tool.')
  return ledger.transact(orgId, async ({ db, run }) => {
    const server = await findUpstream(db, 'mcp', name)
    const rows = new Map((await db.mcpItem.findMany({ where: { server: name } })).map((row) => [row.name, row]))
    const accepted = reviews.map((review) => {
      const row = rows.get(review.name)
      if (!row || row.state === 'gone') throw notFound(`tool as ${review.name}`)
      if (digestOfDefinition(row.seen) === review.digest) return { review, row }
      throw new Problem('CONFLICT', `${review.name} has changed since you opened it. Look at it again.`)
    })
    const stamp = { state: 'reviewed', reviewedBy: caller.member.email, reviewedAt: new Date() }
    for (const { review, row } of accepted) {
      const { effect, marks, errorsMeanFailed } = review
      const data = { ...stamp, pinned: row.seen, effect, marks, errorsMeanFailed }
      await db.mcpItem.updateMany({ where: { server: name, name: row.name }, data })
    }
    await run((world) => {
      reviseCatalogue(world, caller, 'mcp-server.reviewed', { name, items: reviews })
      for (const { review, row } of accepted) {
        const [{ effect, marks }, kind] = [review, kindOf(row.name)]
        const schema: unknown = kind === 'tool' ? JSON.parse(row.seen).inputSchema : undefined
        if (kind !== 'instructions')
          registerOperation(world, caller, operationOf(server, row.name), { effect, marks, schema })
        if (row.pinned !== null) enforceState(world, caller, server, row.name, 'reviewed')
      }
    })
  })
}

export function withdrawItem({ orgId, ledger, caller }: Change, name: string, item: string): Promise<void> {
  return ledger.transact(orgId, async ({ db, run }) => {
    const server = await findUpstream(db, 'mcp', name)
    const where = { server: name, name: item, pinned: { not: null } }
    if ((await db.mcpItem.updateMany({ where, data: { state: 'withdrawn' } })).count === 0)
      throw notFound('reviewed tool')
    await run((world) => {
      reviseCatalogue(world, caller, 'mcp-tool.disabled', { name: operationOf(server, item) })
      enforceState(world, caller, server, item, 'withdrawn')
    })
  })
}
