import type { Config } from '@leasegate/config'
import { Database } from '@leasegate/db'
import { connectJobs, type Jobs } from '@leasegate/jobs'
import { Keyring } from '@leasegate/keyring'
import { Ledger } from '@leasegate/ledger'
import { createMailer, type Mailer } from '@leasegate/mail'
import { createOutbound, type Outbound } from '@leasegate/outbound'
import type { Logger } from 'pino'

/** What jobs work with. A feature's job list takes the part that it needs. */
export interface Services {
  config: Config
  publicUrl: string
  log: Logger
  database: Database
  keyring: Keyring
  ledger: Ledger
  jobs: Jobs
  outbound: Outbound
  mailer: Mailer | undefined
  close(): Promise<void>
}

export async function openServices(config: Config, log: Logger): Promise<Services> {
  const { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl, SMTP_URL: smtpUrl, PUBLIC_URL: publicUrl } = config
  const database = new Database(databaseUrl)
  const keyring = new Keyring(config.LEASEGATE_SECRET)
  const ledger = new Ledger({ database, keyring, publicUrl })
  const outbound = createOutbound({ allowPrivate: config.LEASEGATE_ALLOW_PRIVATE })
  const mailer = smtpUrl ? createMailer({ smtpUrl, from: config.LEASEGATE_MAIL_FROM }) : undefined
  const jobs = await connectJobs({
    databaseUrl,
    redisUrl,
    onError: (err, job) =>
      job ? log.error({ err, job }, 'a job failed') : log.warn(`the queue is unavailable: ${err.message}`),
  })
  return {
    config,
    publicUrl,
    log,
    database,
    keyring,
    ledger,
    jobs,
    outbound,
    mailer,
    async close() {
      await jobs.close()
      await ledger.close()
      await Promise.all([outbound.close(), database.close()])
    },
  }
}
