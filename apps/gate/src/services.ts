import type { Config } from '@leasegate/config'
import { Database } from '@leasegate/db'
import { Drift } from '@leasegate/drift'
import { Gateway } from '@leasegate/gateway'
import { Keyring } from '@leasegate/keyring'
import { Ledger } from '@leasegate/ledger'
import { createOutbound, type Outbound } from '@leasegate/outbound'
import { openTelemetry, type Telemetry } from '@leasegate/telemetry'
import { StallWatch } from './stalls.ts'

/** What one gate holds for all its requests. */
export interface Services {
  readonly config: Config
  readonly database: Database
  readonly keyring: Keyring
  readonly ledger: Ledger
  readonly outbound: Outbound
  readonly gateway: Gateway
  readonly drift: Drift
  readonly stalls: StallWatch
  readonly telemetry: Telemetry
  close(): Promise<void>
}

export function openServices(config: Config, clock?: () => number): Services {
  const database = new Database(config.DATABASE_URL)
  const keyring = new Keyring(config.LEASEGATE_SECRET)
  const ledger = new Ledger({ database, keyring, publicUrl: config.PUBLIC_URL, clock })
  const drift = new Drift(database, ledger)
  const outbound = createOutbound({ allowPrivate: config.LEASEGATE_ALLOW_PRIVATE })
  const stalls = new StallWatch(ledger)
  const telemetry = openTelemetry('gate', config)
  return {
    telemetry,
    config,
    drift,
    database,
    keyring,
    ledger,
    outbound,
    gateway: new Gateway({ database, keyring, ledger, outbound }, drift),
    stalls,
    async close() {
      stalls.close()
      await outbound.close()
      await drift.recorder.flush()
      await ledger.close()
      await telemetry.close()
      await database.close()
    },
  }
}
