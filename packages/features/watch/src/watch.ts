import type { Actor } from '@leasegate/contract'
import type { WatchSettings } from '@leasegate/contract/watch'
import type { Database, OrgDb } from '@leasegate/db'
import type { Keyring } from '@leasegate/keyring'
import type { Ledger } from '@leasegate/ledger'

export const HOUR_MS = 3_600_000
export const DAY_MS = 24 * HOUR_MS

/** One organization's watch. */
export interface Watch {
  orgId: string
  db: OrgDb
  transaction<T>(work: (db: OrgDb) => Promise<T>): Promise<T>
  ledger: Ledger
  keyring: Keyring
  now(): Date
}

export interface WatchServices {
  database: Database
  ledger: Ledger
  keyring: Keyring
  now?: () => Date
}

export function openWatch({ database, ledger, keyring, now = () => new Date() }: WatchServices, orgId: string): Watch {
  const transaction: Watch['transaction'] = (work) => database.transaction(orgId, work, 120_000)
  return { orgId, db: database.scoped(orgId), transaction, ledger, keyring, now }
}

/**
 * Every change runs under the organization's watcher lock, and leaves the worker due. That lock is not the ledger's,
 * so a long assessment holds up no lease or approval.
 */
export function change<T>({ orgId, transaction, now }: Watch, work: (db: OrgDb) => Promise<T>): Promise<T> {
  return transaction(async (db) => {
    const locked = await db.$executeRaw`
      INSERT INTO watchers (org_id, due_at) SELECT id, ${now()} FROM orgs WHERE id = ${orgId}
      ON CONFLICT (org_id) DO UPDATE SET due_at = excluded.due_at`
    if (!locked) throw new Error('The organization was deleted')
    return work(db)
  })
}

/** Logs a change in its own transaction. It takes the ledger's lock, so it is the last step of a `change`. */
export async function record(
  { ledger, orgId }: Watch,
  db: OrgDb,
  type: string,
  name: string,
  by: Actor,
): Promise<void> {
  const { run } = await ledger.join(db, orgId)
  await run((world) => world.record(type, { name, by }))
}

export async function readSettings(db: OrgDb): Promise<WatchSettings> {
  const { staleAfterDays = 7, atOnceFrom = 'high' } = (await db.watchSettings.findFirst()) ?? {}
  return { staleAfterDays, atOnceFrom } as WatchSettings
}

/** Queues every package of a system, or of all, for assessment. The empty key is that of the stale finding. */
export async function touchAll(db: OrgDb, orgId: string, system: string | null = null): Promise<void> {
  await db.$executeRaw`
    INSERT INTO touches
    SELECT org_id, system, key FROM inventory_components WHERE org_id = ${orgId} AND system = coalesce(${system}, system)
    UNION SELECT org_id, name, '' FROM systems WHERE org_id = ${orgId} AND name = coalesce(${system}, name)
    ON CONFLICT DO NOTHING`
}

/** Queues these packages wherever they are installed. A name of `*` is rare, and queues everything. */
export async function touchKeys(db: OrgDb, orgId: string, keys: string[]): Promise<void> {
  if (keys.some((key) => key.endsWith(':*'))) return touchAll(db, orgId)
  await db.$executeRaw`
    INSERT INTO touches SELECT org_id, system, key FROM inventory_components
    WHERE org_id = ${orgId} AND key = ANY (${keys}) ON CONFLICT DO NOTHING`
}

/** Outside text that Postgres will take. */
export const storable = (text: string, maxLength = 512): string =>
  text.slice(0, maxLength).replaceAll('\0', '\uFFFD').toWellFormed()
