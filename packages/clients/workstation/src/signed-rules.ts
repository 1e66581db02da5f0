import type { CodingRules } from '@leasegate/coding'
import type { Enrolment } from './state.ts'

export interface TeamRules {
  /** The policy's version. */
  version: number
  rules: CodingRules
}

/** Checks a compact JWS with Node's own Ed25519: a JOSE library would double the hook's start-up time. */
async function isSigned(token: string, publicKeys: Enrolment['publicKeys']): Promise<boolean> {
  const { verify } = await import('node:crypto')
  const [header = '', payload = '', signature = ''] = token.split('.')
  return Object.values(publicKeys).some((x) =>
    verify(
      null,
      Buffer.from(`${header}.${payload}`),
      { format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } },
      Buffer.from(signature, 'base64url'),
    ),
  )
}

/**
 * Loading Node's cryptography is much of an ordinary call's time, so rules that were verified before are only compared.
 * That is no weaker: the copy lies in the same file as the keys, and whoever can change one can change the other.
 */
export async function verifyRules(
  token: string,
  { publicKeys, machine, verified }: Enrolment,
): Promise<TeamRules | undefined> {
  if (token !== verified && !(await isSigned(token, publicKeys))) return undefined
  const [header = '', payload = ''] = token.split('.')
  const decode = (part: string) => JSON.parse(Buffer.from(part, 'base64url').toString())
  const { sub, version, rules } = decode(payload)
  return decode(header).typ === 'coding-rules+jwt' && sub === machine ? { version, rules } : undefined
}
