import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto'
import type { Jwks } from '@leasegate/contract'
import canonicalize from 'canonicalize'
import { z } from 'zod'

export const Sha256 = z.string().regex(/^[0-9a-f]{64}$/)

export interface Signer {
  readonly kid: string
  readonly privateKey: KeyObject
}

export type PublicKeys = ReadonlyMap<string, KeyObject>

export function publicKeys({ keys }: Jwks): PublicKeys {
  return new Map(keys.map(({ kid, kty, crv, x }) => [kid, createPublicKey({ key: { kty, crv, x }, format: 'jwk' })]))
}

/** Why a file does not verify. `seq` and `line` say where, when that is known. */
export interface Fault {
  readonly code:
    | 'MALFORMED'
    | 'CHANGED'
    | 'OUT_OF_ORDER'
    | 'TRUNCATED'
    | 'SIGNATURE_INVALID'
    | 'KEY_UNKNOWN'
    | 'ROLLED_BACK'
    | 'WRONG_ORGANIZATION'
  readonly message: string
  readonly seq?: number
  readonly line?: number
}

/** The same keys sign leases, so the type keeps one kind of signature from passing for the other. */
const TYP = 'leasegate-statement'
const Header = z.strictObject({ alg: z.literal('EdDSA'), typ: z.literal(TYP), kid: z.string() })

const base64url = (text: string): string => Buffer.from(text).toString('base64url')
const signingInput = (header: string, claims: object): Buffer =>
  Buffer.from(`${header}.${base64url(canonicalize(claims) as string)}`)

/**
 * Adds `signature`: a detached JWS (RFC 7515, appendix F) over the RFC 8785 form of the other members.
 * The statement stays plain JSON that people can read, and reformatting it breaks nothing.
 */
export function signStatement<Claims extends { kind: string }>(
  claims: Claims,
  { kid, privateKey }: Signer,
): Claims & { signature: string } {
  const header = base64url(JSON.stringify({ alg: 'EdDSA', typ: TYP, kid }))
  return {
    ...claims,
    signature: `${header}..${sign(null, signingInput(header, claims), privateKey).toString('base64url')}`,
  }
}

export function checkStatement(statement: { kind: string; signature: string }, keys: PublicKeys): Fault | undefined {
  const { signature, ...claims } = statement
  const invalid: Fault = { code: 'SIGNATURE_INVALID', message: `The ${claims.kind} does not match its signature.` }
  // 86 characters hold 4 bits more than a signature has. Fixing the last one leaves each signature one spelling.
  const [, header, encoded] = /^([\w-]+)\.\.([\w-]{85}[AQgw])$/.exec(signature) ?? []
  if (!header || !encoded) return invalid
  try {
    const { kid } = Header.parse(JSON.parse(Buffer.from(header, 'base64url').toString()))
    const key = keys.get(kid)
    if (!key) {
      const message = `The ${claims.kind} is signed with the key ${JSON.stringify(kid)}, which is not among the keys given.`
      return { code: 'KEY_UNKNOWN', message }
    }
    return verify(null, signingInput(header, claims), key, Buffer.from(encoded, 'base64url')) ? undefined : invalid
  } catch {
    return invalid
  }
}
