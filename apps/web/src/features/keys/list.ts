import type { KeyKind, KeyView } from '@leasegate/contract'
import { containing, type Key, type OrgDb } from '@leasegate/db'
import { PAGE, type Page, type Search, toPage } from '@leasegate/identity'

interface KeySearch extends Search {
  kind?: string | undefined
  agent?: string | undefined
}

const toView = ({
  id,
  kind,
  name,
  agent,
  hint,
  scopes,
  createdAt,
  rotatedAt,
  overlapEndsAt,
  revokedAt,
}: Key): KeyView => ({
  id,
  kind: kind as KeyKind,
  name,
  agent: agent ?? undefined,
  hint,
  scopes: kind === 'admin' ? (scopes as KeyView['scopes']) : undefined,
  createdAt: createdAt.toISOString(),
  rotatedAt: rotatedAt?.toISOString(),
  overlapEndsAt: overlapEndsAt?.toISOString(),
  revokedAt: revokedAt?.toISOString(),
})

/** Keys that work come before revoked ones, each newest first. The cursor says which of the two it has reached. */
export async function pageOfKeys(db: OrgDb, { q, kind, agent, cursor }: KeySearch): Promise<Page<KeyView>> {
  const [reached, lastId] = cursor?.split(' ') ?? []
  const OR = q ? [{ name: containing(q) }, { agent: containing(q) }, { hint: containing(q) }] : undefined
  const read = (state: 'active' | 'revoked') =>
    db.key.findMany({
      where: {
        kind,
        agent,
        OR,
        revokedAt: state === 'active' ? null : { not: null },
        id: { lt: reached === state ? lastId : undefined },
      },
      orderBy: { id: 'desc' },
      take: PAGE + 1,
    })
  const rows = reached === 'revoked' ? [] : await read('active')
  if (rows.length <= PAGE) rows.push(...(await read('revoked')))
  return toPage(rows.map(toView), ({ id, revokedAt }) => `${revokedAt ? 'revoked' : 'active'} ${id}`)
}
