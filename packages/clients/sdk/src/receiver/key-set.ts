import { createPublicKey, type KeyObject } from 'node:crypto'
import { type ConnectionOptions, pause, Transport } from '../transport.ts'

export interface Jwks {
  keys: { kid?: string; kty?: string; crv?: string; x?: string }[]
}

/** A withdrawn key is trusted for at most this long. */
const MAX_AGE_MS = 600_000
/** Made-up key ids cause at most one fetch in this time. */
const COOLDOWN_MS = 1000

export type KeySet = (kid: string) => Promise<KeyObject | undefined>

export function keySet(source: string | Jwks, connection: ConnectionOptions): KeySet {
  if (typeof source !== 'string') {
    const keys = importKeys(source)
    return async (kid) => keys.get(kid)
  }
  const transport = new Transport({ retryMs: 5000, ...connection, url: source })
  let keys = new Map<string, KeyObject>()
  let fetchedAt = Number.NEGATIVE_INFINITY
  let fetching: Promise<void> | undefined

  async function refresh(): Promise<void> {
    await pause(fetchedAt + COOLDOWN_MS - performance.now())
    keys = importKeys(await transport.send<Jwks>('', {}))
    fetchedAt = performance.now()
  }

  return async (kid) => {
    if (!keys.has(kid) || performance.now() - fetchedAt > MAX_AGE_MS) {
      fetching ??= refresh().finally(() => {
        fetching = undefined
      })
      await fetching
    }
    return keys.get(kid)
  }
}

function importKeys({ keys }: Jwks): Map<string, KeyObject> {
  const usable = keys.filter(({ kid, crv }) => kid && crv === 'Ed25519')
  return new Map(
    usable.map(({ kid = '', kty, crv, x }) => [kid, createPublicKey({ format: 'jwk', key: { kty, crv, x } })]),
  )
}
