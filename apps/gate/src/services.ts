import type { Config } from '@leasegate/config'
import { Database } from '@leasegate/db'
import { Drift } from '@leasegate/drift'
import { Gateway } from '@leasegate/gateway'
import { Keyring } from '@leasegate/keyring'
import { Ledger } from '@leasegate/ledger'
import { createOutbound, type Outbound } from '@leasegate/outbound'

/** What one gate holds for all its requests. */
export interface Services {
  readonly config: Config
  readonly database: Database
  readonly keyring: Keyring
  readonly ledger: Ledger
  readonly outbound: Outbound
  readonly gateway: Gateway
  readonly drift: Drift
  close(): Promise<void>
}

export function openServices(config: Config, clock?: () => number): Services {
  const database = new Database(config.DATABASE_URL)
  const keyring = new Keyring(config.LEASEGATE_SECRET)
  const ledger = new Ledger({ database, keyring, publicUrl: config.PUBLIC_URL, clock })
  const drift = new Drift(database, ledger)
  const outbound = createOutbound({ allowPrivate: config.LEASEGATE_ALLOW_PRIVATE })
  return {
    config,
    drift,
    database,
    keyring,
    ledger,
    outbound,
    gateway: new Gateway({ database, keyring, ledger, outbound }, drift),
    async close() {
      await outbound.close()
      await drift.recorder.flush()
      await ledger.close()
      await database.close()
    },
  }
}
