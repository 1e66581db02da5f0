import { type OrgDb, Prisma } from '@leasegate/db'

const BATCH_ROWS = 5000

/**
 * Every entry and family that the `seeds` have reached, as `kind` and `name`. A version taints the next one of its entry
 * and the families that read it; a family taints its next write. Each step goes only to the next, so the walk is linear
 * even where one family read and wrote thousands of entries.
 */
export const reachedFrom = (org: string, seeds: Prisma.Sql): Prisma.Sql => Prisma.sql`
  WITH RECURSIVE reached (kind, name, at) AS (
    (${seeds})
    UNION
    SELECT step.* FROM reached, LATERAL (
      SELECT next.* FROM (
        SELECT seq FROM memory_versions
        WHERE reached.kind = 'entry' AND org_id = ${org} AND key = reached.name AND version = reached.at OFFSET 0
      ) found, LATERAL (
        SELECT 'entry', reached.name, reached.at + 1
        UNION ALL
        SELECT 'family', family_id, seq FROM memory_reads WHERE org_id = ${org} AND version_seq = found.seq
      ) next
      UNION ALL
      SELECT next.* FROM (
        SELECT key, version, seq FROM memory_versions
        WHERE reached.kind = 'family' AND org_id = ${org} AND family_id = reached.name AND seq > reached.at
        ORDER BY seq LIMIT 1
      ) written, LATERAL (
        VALUES ('entry', written.key, written.version::bigint), ('family', reached.name, written.seq)
      ) next
    ) step
  )
  SELECT DISTINCT kind, name FROM reached`

/**
 * Where a quarantine's holds have spread since an event. Whoever read a held entry since then read its latest version,
 * and whatever a held family wrote came after its read, so all of these are tainted.
 */
export const spreadSince = (org: string, id: string, seq: bigint): Prisma.Sql => Prisma.sql`
  SELECT late.kind, late.name, late.at FROM (
    SELECT 'entry' AS kind, key AS name, version::bigint AS at, 'family' AS source_kind, family_id AS source
    FROM memory_versions WHERE org_id = ${org} AND seq > ${seq}
    UNION ALL
    SELECT 'family', family_id, seq, 'entry', (SELECT key FROM memory_versions WHERE org_id = ${org} AND seq = version_seq)
    FROM memory_reads WHERE org_id = ${org} AND seq > ${seq}
  ) late, LATERAL (
    SELECT FROM memory_holds
    WHERE org_id = ${org} AND kind = late.source_kind AND name = late.source AND quarantine_id = ${id} LIMIT 1
  ) held`

/**
 * Stores a hold on all that the seeds have reached, in short statements. Returns the `seq` up to which it saw, and
 * whether it had so much to store that more may well have spread meanwhile.
 */
export async function holdReached(
  db: OrgDb,
  org: string,
  id: string,
  seeds: Prisma.Sql,
): Promise<{ seq: bigint; wasLong: boolean }> {
  // One statement is one snapshot, so `seq` says exactly how far the walk saw.
  const [{ seq, batches }] = await db.$queryRaw<[{ seq: bigint; batches: string[] }]>`
    SELECT (SELECT seq FROM heads WHERE org_id = ${org}), ARRAY(
      SELECT json_agg(json_build_object('kind', kind, 'name', name))::text FROM (
        SELECT kind, name, row_number() OVER (ORDER BY kind, name) AS place FROM (${reachedFrom(org, seeds)}) reached
      ) held GROUP BY place / ${BATCH_ROWS}::int
    ) AS batches`
  for (const batch of batches) {
    await db.$executeRaw`
      INSERT INTO memory_holds (org_id, kind, name, quarantine_id)
      SELECT ${org}, kind, name, ${id} FROM json_to_recordset(${batch}::text::json) AS held (kind text, name text)
      ON CONFLICT DO NOTHING`
  }
  return { seq, wasLong: batches.length > 1 }
}
