import type { Config } from '@leasegate/config'
import { Database } from '@leasegate/db'
import { Keyring } from '@leasegate/keyring'
import { Ledger } from '@leasegate/ledger'

/** What one gate holds for all its requests. */
export interface Services {
  readonly config: Config
  readonly database: Database
  readonly keyring: Keyring
  readonly ledger: Ledger
  close(): Promise<void>
}

export function openServices(config: Config, clock?: () => number): Services {
  const database = new Database(config.DATABASE_URL)
  const keyring = new Keyring(config.LEASEGATE_SECRET)
  const ledger = new Ledger({ database, keyring, publicUrl: config.PUBLIC_URL, clock })
  return {
    config,
    database,
    keyring,
    ledger,
    async close() {
      await ledger.close()
      await database.close()
    },
  }
}
