import { newId, notFound, Problem } from '@leasegate/contract'
import type { Impact, QuarantineInput } from '@leasegate/contract/memory'
import { type MemoryQuarantine, type OrgDb, Prisma } from '@leasegate/db'
import { actorOf, resetStandingTask, revokeTask } from '@leasegate/ledger'
import { redactText } from '@leasegate/secrets'
import { type Memory, needVersion } from './store.ts'

const LISTED = 100

/**
 * Every entry and family that the `seeds` have reached, as `kind` and `name`. A version taints the next one of its entry
 * and the families that read it; a family taints its next write. Each step goes only to the next, so the walk is linear
 * even where one family read and wrote thousands of entries.
 */
const reachedFrom = (org: string, seeds: Prisma.Sql): Prisma.Sql => Prisma.sql`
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
const spreadSince = (org: string, id: string, seq: bigint): Prisma.Sql => Prisma.sql`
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

const heldBy = (org: string, id: string): Prisma.Sql =>
  Prisma.sql`SELECT kind, name FROM memory_holds WHERE org_id = ${org} AND quarantine_id = ${id}`

async function impactOf(db: OrgDb, org: string, held: Prisma.Sql): Promise<Impact> {
  const [impact] = await db.$queryRaw<[Impact]>`
    WITH held AS MATERIALIZED (${held}), live AS MATERIALIZED (
      SELECT id, agent, standing FROM tasks
      WHERE org_id = ${org} AND state = 'active' AND (deadline_at IS NULL OR deadline_at > now())
        -- The coalesce keeps this a hashed test. As a join, stale statistics could make it a nested loop.
        AND coalesce(family_id IN (SELECT name FROM held WHERE kind = 'family'), false)
    )
    SELECT (SELECT count(*)::int FROM held WHERE kind = 'entry') AS entries,
      ARRAY(SELECT name FROM held WHERE kind = 'entry' ORDER BY name LIMIT ${LISTED}) AS keys,
      (SELECT count(*)::int FROM held WHERE kind = 'family') AS families,
      (SELECT count(*)::int FROM live) AS "liveTasks",
      (SELECT coalesce(json_agg(first), '[]') FROM (SELECT * FROM live ORDER BY id LIMIT ${LISTED}) first) AS tasks`
  return impact
}

/** Blocks an entry and all that derives from it, or says what that would block. */
export async function quarantine(memory: Memory, key: string, input: QuarantineInput): Promise<Impact> {
  const { org, ledger, identify } = memory
  const { fromVersion } = input
  await needVersion(memory.db, key, fromVersion)
  const reached = reachedFrom(org, Prisma.sql`SELECT 'entry', ${key}::text, ${fromVersion}::bigint`)
  if (input.preview) return impactOf(memory.db, org, reached)

  // The long walk does not hold the head. One statement is one snapshot, so `seq` says exactly how far it saw.
  const [walked] = await memory.db.$queryRaw<[{ seq: bigint; held: string }]>`
    SELECT (SELECT seq FROM heads WHERE org_id = ${org}), json_agg(held ORDER BY kind, name)::text AS held FROM (${reached}) held`
  const id = newId('qrn')
  const reason = input.reason ? redactText(input.reason) : undefined
  await ledger.transact(org, async ({ db, run }) => {
    const by = await run((world) => {
      const by = actorOf(identify(world))
      world.record('memory-entry.quarantined', { name: redactText(key), quarantine: id, fromVersion, reason, by })
      return by.name
    })
    // Compiling these plans takes longer than running them.
    await db.$executeRaw`SET LOCAL jit = off`
    await db.memoryQuarantine.createMany({
      data: { orgId: org, id, key, fromVersion, reason, by, createdAt: new Date() },
    })
    await db.$executeRaw`
      INSERT INTO memory_holds (org_id, kind, name, quarantine_id)
      SELECT ${org}, kind, name, ${id} FROM json_to_recordset(${walked.held}::text::json) AS held (kind text, name text)`
    await db.$executeRaw`
      INSERT INTO memory_holds (org_id, kind, name, quarantine_id)
      SELECT ${org}, kind, name, ${id} FROM (${reachedFrom(org, spreadSince(org, id, walked.seq))}) held
      ON CONFLICT DO NOTHING`
  })
  return { id, ...(await impactOf(memory.db, org, heldBy(org, id))) }
}

async function needQuarantine(db: OrgDb, id: string): Promise<Omit<MemoryQuarantine, 'orgId'>> {
  const found = await db.memoryQuarantine.findFirst({ where: { id }, omit: { orgId: true } })
  if (!found) throw notFound('quarantine')
  return found
}

/** A quarantine, with what it blocks now. */
export async function getQuarantine(
  { db, org }: Memory,
  id: string,
): Promise<Omit<MemoryQuarantine, 'orgId'> & Impact> {
  const found = await needQuarantine(db, id)
  return { ...(await impactOf(db, org, heldBy(org, id))), ...found }
}

/** Lifts a quarantine, or its hold on one entry. What another quarantine also holds stays blocked. */
export function release(memory: Memory, id: string, review: { note: string; key?: string }): Promise<void> {
  const { key } = review
  return memory.ledger.transact(memory.org, async ({ db, run }) => {
    const held = await needQuarantine(db, id)
    const by = await run((world) => {
      const by = actorOf(memory.identify(world))
      if (by.kind !== 'person') throw new Problem('FORBIDDEN', 'Only a signed-in person can release a quarantine.')
      const [name, note] = [key ?? held.key, review.note].map(redactText)
      world.record('memory-entry.released', { name, quarantine: id, whole: key === undefined, note, by })
      return by.name
    })
    const where = { quarantineId: id, ...(key !== undefined && { kind: 'entry', name: key }) }
    const { count } = await db.memoryHold.deleteMany({ where })
    if (held.releasedAt || (key !== undefined && count === 0)) {
      throw new Problem('CONFLICT', 'The quarantine no longer holds this. Reload it.')
    }
    if (key === undefined) {
      await db.memoryQuarantine.updateMany({ where: { id }, data: { releasedBy: by, releasedAt: new Date() } })
    }
  })
}

/** Revokes the live tasks that a quarantine lists, and returns how many. A standing task is reset, if `mayReset`. */
export async function revokeReaders(memory: Memory, id: string, mayReset: boolean): Promise<number> {
  const tasks = (await getQuarantine(memory, id)).tasks.filter(({ standing }) => mayReset || !standing)
  await memory.ledger.run(memory.org, (world) => {
    const caller = memory.identify(world)
    for (const task of tasks) {
      if (world.need('agent', task.agent).standingTaskId === task.id) resetStandingTask(world, caller, task.agent)
      else revokeTask(world, caller, task.id, 'Its family read memory that was quarantined')
    }
  })
  return tasks.length
}
