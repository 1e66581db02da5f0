import { generateKeyPairSync, hash, randomBytes, sign } from 'node:crypto'
import { isoCBOR } from '@simplewebauthn/server/helpers'
import type { PasskeyResponse } from '../passkeys.ts'

type Cbor = Parameters<typeof isoCBOR.encode>[0]

const FLAGS = { present: 0x01, verified: 0x04, attested: 0x40 }

export interface SoftwarePasskey {
  register(options: { challenge: string }): PasskeyResponse
  authenticate(options: { challenge: string }, flaws?: { origin?: string; unverified?: boolean }): PasskeyResponse
}

const encode = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64url')

/** An Ed25519 authenticator without a browser. Like a synced passkey, it keeps no counter. */
export function softwarePasskey(siteOrigin: string): SoftwarePasskey {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519')
  const id = randomBytes(16)
  const credential = { id: encode(id), rawId: encode(id), type: 'public-key' }
  const header = (flags: number): Buffer =>
    Buffer.concat([hash('sha256', new URL(siteOrigin).hostname, 'buffer'), Buffer.from([flags, 0, 0, 0, 0])])
  const clientData = (type: string, challenge: string, origin = siteOrigin): Buffer =>
    Buffer.from(JSON.stringify({ type, challenge, origin }))

  return {
    register({ challenge }) {
      const x = Buffer.from(publicKey.export({ format: 'jwk' }).x ?? '', 'base64url')
      // COSE: an octet key pair, for EdDSA, on Ed25519.
      const key = isoCBOR.encode(new Map<number, Cbor>().set(1, 1).set(3, -8).set(-1, 6).set(-2, x))
      const flags = FLAGS.present | FLAGS.verified | FLAGS.attested
      const authData = Buffer.concat([header(flags), Buffer.alloc(16), Buffer.from([0, id.length]), id, key])
      const attestation = new Map<string, Cbor>().set('fmt', 'none').set('attStmt', new Map()).set('authData', authData)
      const clientDataJSON = encode(clientData('webauthn.create', challenge))
      return { ...credential, response: { clientDataJSON, attestationObject: encode(isoCBOR.encode(attestation)) } }
    },
    authenticate({ challenge }, { origin, unverified } = {}) {
      const data = header(FLAGS.present | (unverified ? 0 : FLAGS.verified))
      const client = clientData('webauthn.get', challenge, origin)
      const signature = sign(null, Buffer.concat([data, hash('sha256', client, 'buffer')]), privateKey)
      return {
        ...credential,
        response: { clientDataJSON: encode(client), authenticatorData: encode(data), signature: encode(signature) },
      }
    },
  }
}
