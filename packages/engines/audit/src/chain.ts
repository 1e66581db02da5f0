import { hash } from 'node:crypto'

/** The version of the event format below. Signed chains cannot be migrated, so a change needs a new number. */
export const EVENT_VERSION = 1

/** What the first event of every chain follows. */
export const GENESIS_HASH = '0'.repeat(64)

/** The part of an event that is chained. It names the body only by hash, so the body can be erased. */
export interface EventHeader {
  readonly version: number
  readonly org: string
  readonly seq: number
  /** As `Date.prototype.toISOString` writes it. */
  readonly time: string
  readonly type: string
  readonly bodyHash: string
}

/** `body` is the exact JSON text that was stored. The salt keeps an erased body from being guessed. */
export function hashBody(salt: string, body: string): string {
  return hash('sha256', `${salt}\n${body}`)
}

export function hashEvent(previousHash: string, event: EventHeader): string {
  const { version, org, seq, time, type, bodyHash } = event
  return hash('sha256', `${version}\n${org}\n${seq}\n${time}\n${type}\n${bodyHash}\n${previousHash}`)
}
