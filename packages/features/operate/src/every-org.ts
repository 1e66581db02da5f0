import { Database } from '@leasegate/db'
import { Keyring } from '@leasegate/keyring'
import { Ledger, system } from '@leasegate/ledger'
import type { Installation } from './backup.ts'

export const operator = system('operator')

/** Returns how many organizations there are. */
export async function inEveryOrg(
  config: Installation,
  work: (ledger: Ledger, orgId: string) => Promise<unknown>,
): Promise<number> {
  const database = new Database(config.DATABASE_URL)
  const ledger = new Ledger({ database, keyring: new Keyring(config.LEASEGATE_SECRET), publicUrl: config.PUBLIC_URL })
  try {
    const orgs = await database.global.org.findMany()
    for (const { id } of orgs) await work(ledger, id)
    return orgs.length
  } finally {
    await ledger.close()
    await database.close()
  }
}
