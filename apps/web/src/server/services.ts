import { type Config, readConfig } from '@leasegate/config'
import { AccessFeed, type Identity, openIdentity } from '@leasegate/identity'
import { pino } from 'pino'

export interface Services {
  identity: Identity
  accessFeed: AccessFeed
}

export function openServices(config: Config): Services {
  const log = pino({ name: 'web', level: config.LEASEGATE_LOG_LEVEL })
  return {
    identity: openIdentity(config, (error) => log.error(error)),
    accessFeed: new AccessFeed(config.DATABASE_URL),
  }
}

// Next loads this module once for pages and once for routes; the process must still have one ledger and one pool.
const shared = globalThis as { leasegate?: Services }

/** Opened at the first request, since a build has no settings. */
export const services = (): Services => (shared.leasegate ??= openServices(readConfig()))

export const identity = (): Identity => services().identity
