import { ecosystemNames } from '@leasegate/advisories'
import type { PublicSource } from '@leasegate/contract/watch'
import type { OrgDb } from '@leasegate/db'
import { HOUR_MS, touchAll } from './watch.ts'

const WILDCARDS = ecosystemNames.map((name) => `${name}:*`)

interface Publisher {
  name: string
  everyMs: number
  /** The mirrors that an inventory with these ecosystems needs. */
  feeds(ecosystems: string[]): string[]
}

export const publishers: Record<PublicSource, Publisher> = {
  osv: { name: 'OSV', everyMs: HOUR_MS, feeds: (ecosystems) => ecosystems.map((name) => `osv:${name}`) },
  github: { name: 'GitHub advisories', everyMs: HOUR_MS, feeds: () => ['github:reviewed', 'github:malware'] },
  kev: { name: 'CISA KEV', everyMs: 3 * HOUR_MS, feeds: () => ['kev'] },
  epss: { name: 'EPSS', everyMs: 12 * HOUR_MS, feeds: () => ['epss'] },
}

export const kindOf = (feed: string): PublicSource => feed.split(':')[0] as PublicSource

/** The ecosystems of the inventory, or of one system's. Products count as `product`. */
export async function ecosystemsIn(db: OrgDb, system: string | null = null): Promise<string[]> {
  const rows = await db.$queryRaw<{ name: string }[]>`
    SELECT DISTINCT unnest(ecosystems) AS name FROM inventory_files WHERE system = coalesce(${system}, system) ORDER BY 1`
  return rows.map(({ name }) => name)
}

/** A feed is fetched only while an organization asks for it here: it has packages, and the source is turned on. */
export async function chooseFeeds(db: OrgDb): Promise<void> {
  const ecosystems = (await ecosystemsIn(db)).filter((name) => name !== 'product')
  const on = ecosystems.length > 0 ? await db.source.findMany({ where: { id: { in: Object.keys(publishers) } } }) : []
  await db.watcher.updateMany({ data: { feeds: on.flatMap(({ id }) => publishers[kindOf(id)].feeds(ecosystems)) } })
}

/** Queues the packages that the mirrors' latest changes bear on. Call it inside `change`. */
export async function followFeeds(db: OrgDb, orgId: string): Promise<void> {
  const { feeds, seen } = await db.watcher.findFirstOrThrow()
  const revisions = await db.$queryRaw<{ id: string; revision: number }[]>`
    SELECT id, revision FROM feeds WHERE id = ANY (${feeds})`
  for (const { id, revision } of revisions) {
    const after = (seen as Record<string, number>)[id] ?? 0
    if (revision <= after) continue
    const wildcards = await db.$queryRaw<{ key: string }[]>`
      SELECT key FROM public_advisories WHERE key = ANY (${WILDCARDS}) AND source = ${id} AND revision > ${after} LIMIT 1`
    if (wildcards.length > 0) await touchAll(db, orgId)
    // OFFSET 0 fixes the join order. A first import has no statistics, and Postgres would read the mirror per component.
    await db.$executeRaw`
      INSERT INTO touches
      SELECT c.* FROM (SELECT DISTINCT key FROM public_advisories WHERE source = ${id} AND revision > ${after}) a,
        LATERAL (SELECT org_id, system, key FROM inventory_components WHERE org_id = ${orgId} AND key = a.key OFFSET 0) c
      UNION SELECT org_id, system, key FROM findings WHERE org_id = ${orgId} AND state <> 'resolved' AND ${!id.includes(':')}
        AND EXISTS (SELECT FROM signals WHERE cve = ANY (cves) AND source = ${id} AND revision > ${after})
      ON CONFLICT DO NOTHING`
  }
  await db.watcher.updateMany({ data: { seen: Object.fromEntries(revisions.map((row) => [row.id, row.revision])) } })
}
