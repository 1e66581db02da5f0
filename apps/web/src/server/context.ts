import type { Config } from '@leasegate/config'
import type { Permission } from '@leasegate/contract'
import type { OrgDb } from '@leasegate/db'
import { type Access, authorize, type Client, findSession, requireStanding, type Session } from '@leasegate/identity'
import type { Keyring } from '@leasegate/keyring'
import type { Ledger } from '@leasegate/ledger'
import type { Outbound } from '@leasegate/outbound'
import { clientOf, sessionToken } from './request.ts'
import type { Services } from './services.ts'
import { teamOf } from './team.ts'

/** One request, before any check. */
export interface Visit {
  services: Services
  slug: string
  client: Client
  /** Read once, for all the calls of a batch. */
  session: () => Promise<Session | undefined>
  /** Read again, for a stream that outlives the first reading. */
  freshSession: () => Promise<Session | undefined>
}

export function startVisit(services: Services, slug: string, headers: Headers): Visit {
  const { identity } = services
  const freshSession = () => findSession(identity, sessionToken(identity.config, headers))
  let first: Promise<Session | undefined> | undefined
  return { services, slug, client: clientOf(headers), session: () => (first ??= freshSession()), freshSession }
}

/** All that a member's procedure or route gets. There is no unscoped database in it. */
export interface OrgContext extends Access {
  sessionId: string
  db: OrgDb
  /** Several queries, all or none, for rows that carry no authority. */
  transaction<T>(work: (db: OrgDb) => Promise<T>): Promise<T>
  team: ReturnType<typeof teamOf>
  ledger: Ledger
  config: Config
  keyring: Keyring
  outbound: Outbound
}

export async function enterOrg(visit: Visit, permission: Permission): Promise<OrgContext> {
  const session = requireStanding(await visit.session(), 'signed-in')
  const access = authorize(session, visit.slug, permission)
  const { identity } = visit.services
  const { db, ledger, config, keyring, outbound } = identity
  const team = teamOf(identity, access, session)
  const transaction: OrgContext['transaction'] = (work) => db.transaction(access.org.id, work)
  return {
    ...access,
    sessionId: session.id,
    db: db.scoped(access.org.id),
    transaction,
    team,
    ledger,
    config,
    keyring,
    outbound,
  }
}
