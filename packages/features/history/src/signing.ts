import { type PublicKeys, publicKeys, signStatement } from '@leasegate/audit'
import type { OrgDb } from '@leasegate/db'
import { getJwks, type Ledger, signAsOrg } from '@leasegate/ledger'

/** One organization's history, for a caller whose access has been checked. */
export interface History {
  org: { id: string }
  db: OrgDb
  ledger: Ledger
}

/** Signs with the organization's current key, which never leaves the ledger. */
export function sign<Claims extends { kind: string }>(
  { org, ledger }: History,
  claims: Claims,
): Promise<Claims & { signature: string }> {
  return ledger.run(org.id, (world) => signStatement(claims, (type, payload) => signAsOrg(world, type, payload)))
}

export const readKeys = async ({ org, ledger }: History): Promise<PublicKeys> =>
  publicKeys(await ledger.run(org.id, getJwks))
