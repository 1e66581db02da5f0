import { verify } from 'node:crypto'
import type { CodingRules } from '@leasegate/coding'
import type { Enrolment } from './state.ts'

export interface TeamRules {
  /** The policy's version. */
  version: number
  rules: CodingRules
}

/** Checks a compact JWS with Node's own Ed25519: a JOSE library would double the hook's start-up time. */
export function verifyRules(token: string, { publicKeys, machine }: Enrolment): TeamRules | undefined {
  const [header = '', payload = '', signature = ''] = token.split('.')
  const isSignedBy = (x: string): boolean =>
    verify(
      null,
      Buffer.from(`${header}.${payload}`),
      { format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } },
      Buffer.from(signature, 'base64url'),
    )
  if (!Object.values(publicKeys).some(isSignedBy)) return undefined
  const decode = (part: string) => JSON.parse(Buffer.from(part, 'base64url').toString())
  const { sub, version, rules } = decode(payload)
  return decode(header).typ === 'coding-rules+jwt' && sub === machine ? { version, rules } : undefined
}
