import { actorOf, type Ledger, memberChanged, pauseAfterRestore, revokeTask, type World } from '@leasegate/ledger'
import type pg from 'pg'
import type { Installation } from './backup.ts'
import { connected, enter, orgIds } from './catalogue.ts'
import { inEveryOrg, operator } from './every-org.ts'
import { RESTORED } from './review.ts'

// Older data cannot tell what was revoked, removed or spent after it. So all of it is taken to have been.

export interface RecoveryOptions {
  /** Leaves passwords, passkeys and linked accounts as they were, although some may have been replaced since. */
  keepPasswords?: boolean
}

const BATCH = 200

/** A link to an organization's own provider stays, since the operator confirms or drops that provider. */
const FORGET_CREDENTIALS = `
  DELETE FROM passwords; DELETE FROM passkeys; DELETE FROM linked_accounts WHERE provider IN ('github', 'google')`

/**
 * Keys are revoked as of 1970, which no clock is behind, until the ledger gives the time. Personal keys are not held
 * but end: each acts through a task, and its person can connect again.
 */
const HOLD = `
  DELETE FROM invitations;
  UPDATE org_states SET paused_at = coalesce(paused_at, now());
  DELETE FROM restore_holds WHERE kind = 'review';

  WITH held AS (DELETE FROM memberships WHERE org_id = current_setting('leasegate.org') RETURNING *)
  INSERT INTO restore_holds (org_id, kind, id, role, groups) SELECT org_id, 'member', user_id, role, groups FROM held
  ON CONFLICT (org_id, kind, id) DO UPDATE SET role = excluded.role, groups = excluded.groups;

  WITH held AS (
    UPDATE keys SET revoked_at = to_timestamp(0), previous_hash = NULL, overlap_ends_at = NULL
    WHERE revoked_at IS NULL RETURNING *)
  INSERT INTO restore_holds (org_id, kind, id) SELECT org_id, 'key', id FROM held WHERE kind <> 'personal'
  ON CONFLICT DO NOTHING;

  WITH held AS (
    UPDATE channels SET disabled_reason = 'Turned off by a restore.'
    WHERE disabled_reason IS NULL AND user_id IS NULL RETURNING *)
  INSERT INTO restore_holds (org_id, kind, id) SELECT org_id, 'channel', id FROM held ON CONFLICT DO NOTHING`

/** Shuts everyone out in plain SQL, so that it can share the transaction that loads a backup. */
export async function lockOut(client: pg.ClientBase, { keepPasswords }: RecoveryOptions): Promise<void> {
  await client.query('DELETE FROM sessions; DELETE FROM one_time_tokens')
  if (!keepPasswords) await client.query(FORGET_CREDENTIALS)
  for (const org of await orgIds(client)) {
    await enter(client, org)
    await client.query(HOLD)
  }
}

/** A lease may have been used since, so it must not be redeemed or handed out again. Its outcome becomes unknown. */
function lapse(world: World, actionId: string): void {
  world.edit('action', actionId).dueAt = world.now
  world.schedule(world.now)
}

async function recordHold(ledger: Ledger, orgId: string, asOf: string | undefined): Promise<void> {
  await ledger.transact(orgId, async ({ db, run }) => {
    const keys = await db.key.findMany({ where: { revokedAt: new Date(0) }, select: { id: true } })
    const members = await db.restoreHold.findMany({ where: { kind: 'member' } })
    const leased = await db.action.findMany({ where: { state: 'leased', dueAt: { not: null } }, select: { id: true } })
    await run((world) => {
      world.record(RESTORED, { asOf, by: actorOf(operator) })
      pauseAfterRestore(world, operator, 'It was restored from a backup, and waits for review.')
      world.each(keys, ({ id }) => Object.assign(world.edit('key', id), { revokedAt: world.now }))
      world.each(members, ({ id }) => memberChanged(world, operator, id))
      world.each(leased, ({ id }) => lapse(world, id))
    })
  })
  // What a task has spent since is forgotten, and so are its marks and its revocation.
  for (let after: string | undefined = ''; after !== undefined; ) {
    after = await ledger.transact(orgId, async ({ db, run }): Promise<string | undefined> => {
      const where = { state: 'active', standing: false, id: { gt: after } }
      const tasks = await db.task.findMany({ where, select: { id: true }, orderBy: { id: 'asc' }, take: BATCH })
      await run((world) => world.each(tasks, ({ id }) => revokeTask(world, operator, id, 'Restored from a backup')))
      // Last, so that an organization whose hold was cut short cannot be resumed.
      if (tasks.length === 0) await db.restoreHold.create({ data: { orgId, kind: 'review', id: crypto.randomUUID() } })
      return tasks.at(-1)?.id
    })
  }
}

/** The step after any return to older data, before a server starts on it. It is safe to repeat. */
export async function holdForReview(
  config: Installation,
  options: RecoveryOptions & { asOf?: string } = {},
): Promise<number> {
  await connected(config.DATABASE_URL, (client) => lockOut(client, options))
  return inEveryOrg(config, (ledger, orgId) => recordHold(ledger, orgId, options.asOf))
}
