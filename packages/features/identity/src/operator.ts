import { Problem, type Quotas } from '@leasegate/contract'
import { actorOf, changeSettings, createKey } from '@leasegate/ledger'
import { change, operator } from './change.ts'
import type { Identity } from './identity.ts'
import { operatorLink } from './links.ts'
import { createOrg, type NewOrg } from './orgs.ts'
import { claimAddress } from './people.ts'
import { removeSso, saveSsoRequired } from './sso.ts'

// For `leasegate admin`. No page or route calls these.

export interface CreatedOrg {
  org: string
  adminKey: string
  signInUrl: string
}

export async function createOrgFor(identity: Identity, org: NewOrg, email: string): Promise<CreatedOrg> {
  if (await identity.db.global.org.findUnique({ where: { slug: org.slug } })) {
    throw new Problem('CONFLICT', `There is already an organization at "${org.slug}".`)
  }
  const owner = await claimAddress(identity, email)
  const { key } = await createOrg(identity, org, owner, operator, ({ run }) =>
    run((world) => createKey(world, operator, { kind: 'admin', name: 'first' })),
  )
  return { org: org.slug, adminKey: key, signInUrl: await operatorLink(identity, email, `/o/${org.slug}`) }
}

/** With the link the operator could act as the person, so each of their organizations is told. */
export async function issueSignInLink(identity: Identity, email: string): Promise<string> {
  for (const { orgId } of await identity.db.global.membership.findMany({ where: { user: { email } } })) {
    await change(identity, orgId, actorOf(operator), (tx) => tx.record('member.link-issued', { email }))
  }
  return operatorLink(identity, email)
}

export async function listAllOrgs({ db }: Identity): Promise<(NewOrg & { members: number; owners: string[] })[]> {
  const orgs = await db.global.org.findMany({
    include: { _count: true, memberships: { where: { role: 'owner' }, include: { user: true } } },
    orderBy: { slug: 'asc' },
  })
  return orgs.map(({ slug, name, _count, memberships }) => {
    return { slug, name, members: _count.memberships, owners: memberships.map(({ user }) => user.email) }
  })
}

/** Only a restore leaves an organization without members. */
export function countHeldOrgs({ db }: Identity): Promise<number> {
  return db.global.org.count({ where: { memberships: { none: {} } } })
}

async function findOrgId({ db }: Identity, slug: string): Promise<string> {
  const org = await db.global.org.findUnique({ where: { slug } })
  if (!org) throw new Problem('NOT_FOUND', `There is no organization at "${slug}".`)
  return org.id
}

/** Leaves the quotas that `changes` does not name as they are, and returns them all. */
export async function changeQuotas(
  identity: Identity,
  slug: string,
  changes: { [Key in keyof Quotas]?: number | 'none' },
): Promise<Quotas> {
  return identity.ledger.run(await findOrgId(identity, slug), (world) => {
    const present = world.org.settings.quotas
    if (Object.keys(changes).length === 0) return present
    const quotas = Object.fromEntries(
      Object.entries({ ...present, ...changes }).filter(([, value]) => value !== 'none'),
    )
    return changeSettings(world, operator, { quotas }).settings.quotas
  })
}

export async function liftSso(
  identity: Identity,
  slug: string,
  { disconnect }: { disconnect?: boolean } = {},
): Promise<void> {
  await change(identity, await findOrgId(identity, slug), actorOf(operator), (tx) =>
    disconnect ? removeSso(tx) : saveSsoRequired(tx, false),
  )
}
