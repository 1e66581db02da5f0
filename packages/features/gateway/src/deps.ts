import type { OrgDb } from '@leasegate/db'
import type { Keyring } from '@leasegate/keyring'
import type { Caller, Ledger } from '@leasegate/ledger'
import type { Outbound } from '@leasegate/outbound'

/** What the use cases of this package stand on, for one organization. Each takes it first. */
export interface Scope {
  readonly orgId: string
  readonly db: OrgDb
  readonly ledger: Ledger
  readonly keyring: Keyring
  readonly outbound: Outbound
}

/** The same, with who is making a change. Their permission has been checked. */
export interface Change extends Scope {
  readonly caller: Caller
}
