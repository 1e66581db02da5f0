import type { ParsedAdvisory } from '@leasegate/advisories'
import type { Config } from '@leasegate/config'
import type { Database, Feed, OrgDb, Prisma } from '@leasegate/db'
import type { Outbound } from '@leasegate/outbound'
import { storeAdvisories } from '../advisories.ts'

export interface MirrorServices {
  database: Database
  outbound: Outbound
  config: Pick<Config, `LEASEGATE_${'OSV' | 'GHSA' | 'KEV' | 'EPSS'}_URL` | 'LEASEGATE_GHSA_TOKEN'>
  now?: () => Date
}

/** Brings one feed up to date, and returns what is wrong with its records. It throws if it could not finish. */
export type Reader = (services: MirrorServices, feed: Feed) => Promise<string[]>

/** Commits rows together with the feed's progress. The feed's lock makes revisions visible in their order. */
export async function commit(
  { database }: MirrorServices,
  id: string,
  progress: Prisma.FeedUpdateInput,
  write: (db: OrgDb, revision: number) => Promise<unknown>,
): Promise<void> {
  await database.global.$transaction(
    async (db) => {
      const data = { ...progress, revision: { increment: 1 } }
      await write(db, (await db.feed.update({ where: { id }, data, select: { revision: true } })).revision)
    },
    { maxWait: 30_000, timeout: 120_000 },
  )
}

export function commitAdvisories(
  services: MirrorServices,
  source: string,
  records: ParsedAdvisory[],
  progress: Prisma.FeedUpdateInput = {},
): Promise<void> {
  return commit(services, source, { ...progress, done: { increment: records.length } }, (db, revision) =>
    storeAdvisories(db, { source, revision }, records),
  )
}
