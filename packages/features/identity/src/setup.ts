import type { z } from 'zod'
import type { Identity } from './identity.ts'
import { DisplayName, Email, NewAccount } from './inputs.ts'
import { createOrgAs } from './orgs.ts'
import { claimAddress, setPassword } from './people.ts'
import { refuse } from './refusals.ts'
import { slugFrom } from './rules.ts'
import type { Proof } from './sessions.ts'
import { DAY_MS, issueToken, peekToken, spendToken } from './tokens.ts'

export const SetupInput = NewAccount.extend({ email: Email, orgName: DisplayName })
export type SetupInput = z.output<typeof SetupInput>

const use = { purpose: 'setup', subject: '' }

/** The demo organization's owner is at a reserved domain, and is nobody. A restored one waits for its owner to be named. */
export async function hasOwner({ db }: Identity): Promise<boolean> {
  const owner = { role: 'owner', user: { email: { not: { endsWith: '.invalid' } } } } as const
  const where = { OR: [{ memberships: { some: owner } }, { memberships: { none: {} } }] }
  return (await db.global.org.findFirst({ where })) !== null
}

/** A link that creates the first owner and organization, while there is none. It replaces the one before it. */
export async function setupLink(identity: Identity): Promise<string | undefined> {
  await identity.db.global.oneTimeToken.deleteMany({ where: use })
  if (await hasOwner(identity)) return undefined
  return `${identity.config.PUBLIC_URL}/setup?token=${await issueToken(identity, use, DAY_MS)}`
}

export async function isSetupLink(identity: Identity, token: string): Promise<boolean> {
  return (await peekToken(identity, token, [use.purpose])) !== undefined && !(await hasOwner(identity))
}

/** Whoever holds the link can read the server's output, so their word for their address is taken. */
export async function proveSetup(identity: Identity, token: string, input: SetupInput): Promise<Proof> {
  if ((await hasOwner(identity)) || !(await spendToken(identity, token, use))) throw refuse('link')
  const { id } = await claimAddress(identity, input.email)
  const named = await identity.db.global.user.update({ where: { id }, data: { name: input.name, createsOrgs: true } })
  const user = await setPassword(identity, named, input.password)
  await createOrgAs(identity, user, { slug: slugFrom(input.orgName) || 'main', name: input.orgName })
  return { user, method: 'password' }
}
