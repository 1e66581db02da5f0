import { idFloor, newId, notFound, Problem } from '@leasegate/contract'
import type { Impact, QuarantineInput } from '@leasegate/contract/memory'
import { type MemoryQuarantine, type OrgDb, Prisma } from '@leasegate/db'
import { actorOf, resetStandingTask, revokeTask } from '@leasegate/ledger'
import { redactText } from '@leasegate/secrets'
import { holdsInForce } from './holds.ts'
import { holdReached, reachedFrom, spreadSince } from './spread.ts'
import { type Memory, needVersion } from './store.ts'

const LISTED = 100
/** Holds that still have no quarantine after this long belong to a request that failed. */
const ABANDONED_MS = 86_400_000

const heldBy = (org: string, id: string): Prisma.Sql =>
  Prisma.sql`SELECT kind, name FROM ${holdsInForce(org)} WHERE quarantine_id = ${id}`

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
  const entry = Prisma.sql`SELECT 'entry', ${key}::text, ${fromVersion}::bigint`
  if (input.preview) return impactOf(memory.db, org, reachedFrom(org, entry))

  // The holds are stored while decisions go on, and do not count yet. The head is taken only for what spread meanwhile.
  const id = newId('qrn')
  let stored = await holdReached(memory.db, org, id, entry)
  if (stored.wasLong) stored = await holdReached(memory.db, org, id, spreadSince(org, id, stored.seq))
  const reason = input.reason ? redactText(input.reason) : undefined
  await ledger.transact(org, async ({ db, run }) => {
    const by = await run((world) => {
      const by = actorOf(identify(world))
      world.record('memory-entry.quarantined', { name: redactText(key), quarantine: id, fromVersion, reason, by })
      return by.name
    })
    // Compiling these plans takes longer than running them.
    await db.$executeRaw`SET LOCAL jit = off`
    await holdReached(db, org, id, spreadSince(org, id, stored.seq))
    await db.memoryQuarantine.createMany({
      data: { orgId: org, id, key, fromVersion, reason, by, createdAt: new Date() },
    })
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
export async function release(memory: Memory, id: string, review: { note: string; key?: string }): Promise<void> {
  const { key } = review
  await memory.ledger.transact(memory.org, async ({ db, run }) => {
    const held = await needQuarantine(db, id)
    const by = await run((world) => {
      const by = actorOf(memory.identify(world))
      if (by.kind !== 'person') throw new Problem('FORBIDDEN', 'Only a signed-in person can release a quarantine.')
      const [name, note] = [key ?? held.key, review.note].map(redactText)
      world.record('memory-entry.released', { name, quarantine: id, whole: key === undefined, note, by })
      return by.name
    })
    const { count } =
      key === undefined
        ? await db.memoryQuarantine.updateMany({
            where: { id, releasedAt: null },
            data: { releasedBy: by, releasedAt: new Date() },
          })
        : await db.memoryHold.deleteMany({ where: { quarantineId: id, kind: 'entry', name: key } })
    if (held.releasedAt || count === 0) throw new Problem('CONFLICT', 'The quarantine no longer holds this. Reload it.')
  })
  if (key === undefined) await dropIdleHolds(memory, id)
}

/** Holds that no longer count, or never did, only take room. So they go after a release, without the head. */
async function dropIdleHolds({ db, org }: Memory, released: string): Promise<void> {
  await db.$executeRaw`
    DELETE FROM memory_holds
    WHERE org_id = ${org} AND (quarantine_id = ${released} OR quarantine_id < ${idFloor('qrn', Date.now() - ABANDONED_MS)})
      AND quarantine_id NOT IN (SELECT id FROM memory_quarantines WHERE org_id = ${org} AND released_at IS NULL)`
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
