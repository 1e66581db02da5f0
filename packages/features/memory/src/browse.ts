import { type Mark, notFound } from '@leasegate/contract'
import type { EntryFilter } from '@leasegate/contract/memory'
import { type MemoryQuarantine, type MemoryVersion, type OrgDb, Prisma } from '@leasegate/db'
import type { Keyring } from '@leasegate/keyring'
import { redact } from '@leasegate/secrets'
import { holdsInForce } from './holds.ts'
import { type Memory, needVersion, openValue } from './store.ts'

const PAGE_ROWS = 50

export interface Entry {
  key: string
  version: number
  marks: Mark[]
  writer: string
  updatedAt: Date
  /** The ids of the quarantines that block it. */
  quarantines: string[]
}

function findEntries({ db, org }: Memory, condition: Prisma.Sql): Promise<Entry[]> {
  return db.$queryRaw`
    SELECT key, version, marks, writer, updated_at AS "updatedAt",
      ARRAY(SELECT quarantine_id FROM ${holdsInForce(org)} WHERE kind = 'entry' AND name = key) AS quarantines
    FROM memory_entries WHERE org_id = ${org} AND ${condition} ORDER BY key LIMIT ${PAGE_ROWS + 1}`
}

export async function listEntries(
  memory: Memory,
  { q = '', quarantine, cursor = '' }: EntryFilter,
): Promise<{ items: Entry[]; nextCursor?: string }> {
  const isHeld = quarantine
    ? Prisma.sql`key IN (SELECT name FROM ${holdsInForce(memory.org)}
        WHERE kind = 'entry' AND ${quarantine} IN ('any', quarantine_id))`
    : Prisma.sql`true`
  const rows = await findEntries(
    memory,
    Prisma.sql`key > ${cursor} AND strpos(lower(key), lower(${q})) > 0 AND ${isHeld}`,
  )
  const items = rows.slice(0, PAGE_ROWS)
  return { items, nextCursor: rows.length > PAGE_ROWS ? items.at(-1)?.key : undefined }
}

type VersionSummary = Omit<MemoryVersion, 'orgId' | 'seq' | 'key' | 'sealed'>

/** An entry with a page of its versions, from `upTo` or else the latest downwards. */
export async function getEntry(
  memory: Memory,
  key: string,
  upTo?: number,
): Promise<Entry & { versions: VersionSummary[] }> {
  const [entry] = await findEntries(memory, Prisma.sql`key = ${key}`)
  if (!entry) throw notFound('memory entry')
  const versions = await memory.db.memoryVersion.findMany({
    where: { key, version: { lte: upTo } },
    omit: { orgId: true, seq: true, key: true, sealed: true },
    orderBy: { version: 'desc' },
    take: PAGE_ROWS,
  })
  return { ...entry, versions }
}

/** A version's value as text for a person, with credentials hidden. Null when it is erased, or sensitive and not for them. */
export async function readValue(
  { db, keyring }: Memory,
  key: string,
  version: number,
  maySeeSensitive: boolean,
): Promise<string | null> {
  const row = await needVersion(db, key, version)
  if (row.erasedAt || (row.marks.includes('sensitive') && !maySeeSensitive)) return null
  const { value } = redact(openValue(keyring, row), [])
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2)
}

/** The value of a row of `memory_versions` for the organization's export, with credentials hidden. */
export const exportValue = (
  keyring: Keyring,
  row: { org_id: string; key: string; version: number; sealed: string },
): unknown => redact(openValue(keyring, { ...row, orgId: row.org_id }), []).value

/** The latest quarantines that are in force. */
export function listQuarantines(db: OrgDb): Promise<Omit<MemoryQuarantine, 'orgId'>[]> {
  return db.memoryQuarantine.findMany({
    where: { releasedAt: null },
    omit: { orgId: true },
    orderBy: { id: 'desc' },
    take: PAGE_ROWS,
  })
}
