import { customFetch } from '@auth/core'
import type { OAuthConfig } from '@auth/core/providers'
import GitHub from '@auth/core/providers/github'
import Google from '@auth/core/providers/google'
import type { Config } from '@leasegate/config'
import { text } from '@leasegate/contract'
import {
  DisplayName,
  Email,
  findSsoProvider,
  type Profile,
  type Proof,
  proveProvider,
  proveSso,
  refuse,
  Slug,
} from '@leasegate/identity'
import { z } from 'zod'
import type { Attempt } from './credentials.ts'

/** A provider that the browser is sent to, and how its answer becomes a proof. */
export interface Redirecting {
  config: OAuthConfig<never>
  prove: (answer: unknown) => Promise<Proof>
}

const Name = DisplayName.optional().catch(undefined)
const Address = Email.optional().catch(undefined)

const OidcProfile = z
  .object({ sub: text(255).min(1), name: Name, email: Address, email_verified: z.unknown().optional() })
  .transform(({ sub, name, email, email_verified }): Profile => {
    // Some providers spell the claim as a string.
    const verified = email && (email_verified === true || email_verified === 'true')
    return { subject: sub, name, email, verifiedEmails: verified ? [email] : [] }
  })

const GitHubProfile = z
  .object({
    id: z.int(),
    name: Name,
    emails: z.array(z.object({ email: Address, verified: z.boolean(), primary: z.boolean() })),
  })
  .transform(({ id, name, emails }): Profile => {
    const mainFirst = emails.toSorted((a, b) => Number(b.primary) - Number(a.primary))
    return {
      subject: String(id),
      name,
      verifiedEmails: mainFirst.flatMap(({ email, verified }) => (verified && email) || []),
    }
  })

function gitHub({ LEASEGATE_GITHUB: client, LEASEGATE_GITHUB_URL: baseUrl }: Config) {
  const api = baseUrl ? `${baseUrl}/api/v3` : 'https://api.github.com'
  // The stock provider takes an address without asking whether GitHub has verified it.
  async function request({ tokens }: { tokens: { access_token?: string } }): Promise<object> {
    const headers = { authorization: `Bearer ${tokens.access_token}`, 'user-agent': 'leasegate' }
    const read = async (path: string) =>
      (await fetch(api + path, { headers, signal: AbortSignal.timeout(15_000) })).json()
    const [user, emails] = await Promise.all([read('/user'), read('/user/emails')])
    return { ...user, emails }
  }
  return GitHub({
    ...client,
    enterprise: { baseUrl },
    checks: ['pkce', 'state'],
    userinfo: { url: `${api}/user`, request },
  })
}

const google = ({ LEASEGATE_GOOGLE: client }: Config) => Google({ ...client, checks: ['pkce', 'state', 'nonce'] })

const operatorProviders = [
  { id: 'github', name: 'GitHub', setting: 'LEASEGATE_GITHUB', create: gitHub, profile: GitHubProfile },
  { id: 'google', name: 'Google', setting: 'LEASEGATE_GOOGLE', create: google, profile: OidcProfile },
] as const

/** Those that the operator has set up. */
export const publicProviders = (config: Config) => operatorProviders.filter(({ setting }) => config[setting])

export async function findProvider({ identity, session }: Attempt, id: string): Promise<Redirecting> {
  const known = publicProviders(identity.config).find((provider) => provider.id === id)
  if (known) {
    const config = known.create(identity.config) as OAuthConfig<never>
    return { config, prove: (answer) => proveProvider(identity, known.id, known.profile.parse(answer), session) }
  }

  const slug = Slug.safeParse(/^sso-(.*)/.exec(id)?.[1]).data
  if (!slug) throw refuse('sso')
  const sso = await findSsoProvider(identity, slug)
  const { issuer, clientId, clientSecret } = sso
  return {
    config: {
      id,
      name: slug,
      type: 'oidc',
      issuer,
      clientId,
      clientSecret,
      checks: ['pkce', 'state', 'nonce'],
      // Many providers put `email_verified` only in their userinfo.
      idToken: false,
      [customFetch]: sso.fetch,
    },
    prove: (answer) => proveSso(identity, sso, OidcProfile.parse(answer), session),
  }
}
