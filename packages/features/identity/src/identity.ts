import type { Config } from '@leasegate/config'
import { Database } from '@leasegate/db'
import { Keyring } from '@leasegate/keyring'
import { Ledger } from '@leasegate/ledger'
import { createMailer, type Mailer } from '@leasegate/mail'
import { createOutbound, type Outbound } from '@leasegate/outbound'

/** What the use cases of this package stand on. Each takes it first. */
export interface Identity {
  config: Config
  db: Database
  ledger: Ledger
  keyring: Keyring
  outbound: Outbound
  /** Absent when no mail server is set. */
  mailer?: Mailer
  /** For failures that no caller is waiting for. */
  onError: (error: unknown) => void
}

export function openIdentity(config: Config, onError: Identity['onError']): Identity {
  const db = new Database(config.DATABASE_URL)
  const keyring = new Keyring(config.LEASEGATE_SECRET)
  const ledger = new Ledger({ database: db, keyring, publicUrl: config.PUBLIC_URL })
  const outbound = createOutbound({ allowPrivate: config.LEASEGATE_ALLOW_PRIVATE })
  const { SMTP_URL: smtpUrl, LEASEGATE_MAIL_FROM: from } = config
  return {
    config,
    db,
    keyring,
    ledger,
    outbound,
    mailer: smtpUrl ? createMailer({ smtpUrl, from }) : undefined,
    onError,
  }
}

export async function closeIdentity({ ledger, outbound, db }: Identity): Promise<void> {
  await ledger.close()
  await Promise.all([outbound.close(), db.close()])
}
