import { Database } from '@leasegate/db'
import { Keyring } from '@leasegate/keyring'
import { type Command, Ledger, pauseAfterRestore, system } from '@leasegate/ledger'
import type pg from 'pg'
import type { Installation } from './backup.ts'
import { connected, enter, orgIds } from './catalogue.ts'

export const operator = system('operator')

/** Returns how many organizations there are. */
export async function inEveryOrg(config: Installation, command: Command<unknown>): Promise<number> {
  const database = new Database(config.DATABASE_URL)
  const ledger = new Ledger({ database, keyring: new Keyring(config.LEASEGATE_SECRET), publicUrl: config.PUBLIC_URL })
  try {
    const orgs = await database.global.org.findMany()
    for (const { id } of orgs) await ledger.transact(id, ({ run }) => run(command))
    return orgs.length
  } finally {
    await ledger.close()
    await database.close()
  }
}

/** Any of these may have been spent or ended after the data was saved. */
export async function lockOut(client: pg.ClientBase): Promise<void> {
  await client.query('DELETE FROM sessions; DELETE FROM one_time_tokens')
  for (const org of await orgIds(client)) {
    await enter(client, org)
    await client.query('DELETE FROM invitations; UPDATE org_states SET paused_at = coalesce(paused_at, now())')
  }
}

/** The step after any return to older data, before a server starts on it. It is safe to repeat. */
export async function holdForReview(config: Installation, asOf?: string): Promise<number> {
  await connected(config.DATABASE_URL, lockOut)
  const reason =
    `Restored from a backup${asOf ? ` of ${asOf}` : ''}. Keys, tasks and members that were revoked since then are back, ` +
    'and later actions are forgotten. Review them and the policy before you resume.'
  return inEveryOrg(config, (world) => pauseAfterRestore(world, operator, reason))
}
