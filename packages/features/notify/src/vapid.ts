import { createECDH } from 'node:crypto'
import { Problem } from '@leasegate/contract'
import type { VapidKeys } from './transports/types.ts'

/** Each browser makes a key of its own to subscribe with, so no subscription depends on the server's secret. */
export function vapidKeys(privateKey: string): VapidKeys {
  const curve = createECDH('prime256v1')
  try {
    curve.setPrivateKey(privateKey, 'base64url')
  } catch {
    throw new Problem('REQUEST_INVALID', 'vapidKey is not a P-256 private key.')
  }
  return { privateKey, publicKey: curve.getPublicKey('base64url') }
}

const UNREACHABLE = /^[^.]*$|\.(?:localhost|local|internal|invalid|test|example|lan|arpa|\d+)$/

/** Apple's push service refuses a sender whose contact is not HTTPS or mail, or is at a name that cannot exist. */
export function vapidContact(publicUrl: string, email: string): string {
  const { protocol, hostname } = new URL(publicUrl)
  if (protocol === 'https:' && !UNREACHABLE.test(hostname)) return publicUrl
  return `mailto:${UNREACHABLE.test(email.slice(email.indexOf('@'))) ? 'nobody@example.com' : email}`
}
