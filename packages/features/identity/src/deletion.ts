import { Problem } from '@leasegate/contract'
import type { DeletedOrg } from '@leasegate/db'
import { type Access, barred } from './access.ts'
import type { Identity } from './identity.ts'
import { dropConnection } from './sso.ts'
import { readTables } from './tables.ts'

/**
 * Takes away the organization's name, members and head, after which nothing reaches its rows, and the worker erases
 * them. It bypasses the ledger, since the log goes too; gates find the head missing at their next answer.
 */
export async function deleteOrg(identity: Identity, { org, member }: Access, confirmation: string): Promise<void> {
  if (confirmation.trim() !== org.slug) throw new Problem('REQUEST_INVALID', `Type ${org.slug} to confirm.`)
  const { head, owners } = await identity.db.transaction(org.id, async (db) => {
    const [head] = await db.$queryRaw<{ seq: bigint; hash: string }[]>`
      SELECT seq, hash FROM heads WHERE org_id = ${org.id} FOR UPDATE`
    const owners = await db.membership.findMany({ where: { role: 'owner' }, include: { user: true } })
    if (!head || !owners.some(({ userId }) => userId === member.userId)) throw barred('no-such-org')
    await db.$executeRaw`
      INSERT INTO deleted_orgs (id, slug, deleted_by, seq, hash)
      VALUES (${org.id}, ${org.slug}, ${member.email}, ${head.seq}, ${head.hash})`
    await dropConnection(db)
    for (const { name, isolated } of await readTables(db))
      if (!isolated) await db.$executeRawUnsafe(`DELETE FROM ${name} WHERE org_id = $1`, org.id)
    await db.$executeRaw`DELETE FROM orgs WHERE id = ${org.id}`
    return { head, owners }
  })

  const subject = `${org.name} was deleted from Leasegate`
  const text = `${member.email} deleted ${org.name} (${org.slug}) at ${identity.config.PUBLIC_URL}.\n\nIts log ended at event ${head.seq}, with the hash ${head.hash}.\n`
  for (const { user } of owners) {
    void identity.mailer?.send({ to: user.email, subject, text }).then((result) => {
      if (result.outcome !== 'sent')
        identity.onError(new Error(`An owner may not have heard of a deletion: ${result.reason}`))
    })
  }
}

export async function listDeletedOrgs({ db }: Identity): Promise<(Omit<DeletedOrg, 'seq'> & { seq: number })[]> {
  const rows = await db.global.deletedOrg.findMany({ orderBy: { deletedAt: 'asc' } })
  return rows.map((row) => ({ ...row, seq: Number(row.seq) }))
}
