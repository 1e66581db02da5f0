import { text } from '@leasegate/contract'
import { DisplayName, Email, type Profile } from '@leasegate/identity'
import { decodeJwt } from 'jose'
import { z } from 'zod'

const Name = DisplayName.optional().catch(undefined)
const Address = Email.optional().catch(undefined)
/** Some providers spell a boolean as a string or a digit. */
const Flag = z
  .unknown()
  .transform((value) => ['true', '1'].includes(String(value)))
  .optional()

const Claims = z.object({
  sub: text(255).min(1),
  name: Name,
  email: Address,
  email_verified: Flag,
  /** Microsoft Entra's word that the address is verified. It sends no `email_verified`, and often no `email`. */
  xms_edov: Flag,
  preferred_username: Address,
  /** The Google Workspace that manages the account. */
  hd: z.unknown().optional(),
})

/** Providers differ in which claims go into the ID token and which into userinfo. Auth.js has checked both. */
export function oidcProfile(answer: unknown, idToken: string | undefined, isGoogle: boolean): Profile {
  const [info, token] = [Claims.parse(answer), Claims.parse(decodeJwt(idToken ?? ''))]
  const verified = [info, token].flatMap(({ email, email_verified, xms_edov }) =>
    email && (email_verified ?? xms_edov) && info.email_verified !== false ? [email] : [],
  )
  // Of an address that it does not host, Google knows only who had it when the account was opened.
  const isCurrent = (email: string): boolean =>
    !isGoogle || Boolean(token.hd) || /@(?:gmail|googlemail)\.com$/.test(email)
  return {
    subject: token.sub,
    name: info.name ?? token.name,
    email: info.email ?? token.email ?? token.preferred_username,
    verifiedEmails: verified.filter(isCurrent),
  }
}

const GitHubAnswer = z.object({
  id: z.int(),
  name: Name,
  emails: z.array(z.object({ email: Address, verified: z.boolean(), primary: z.boolean() })),
})

export function gitHubProfile(answer: unknown): Profile {
  const { id, name, emails } = GitHubAnswer.parse(answer)
  const mainFirst = emails.toSorted((a, b) => Number(b.primary) - Number(a.primary))
  return {
    subject: String(id),
    name,
    verifiedEmails: mainFirst.flatMap(({ email, verified }) => (verified && email) || []),
  }
}
