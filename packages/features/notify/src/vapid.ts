import { createECDH } from 'node:crypto'
import type { Keyring } from '@leasegate/keyring'
import type { VapidKeys } from './transports/types.ts'

/** Derived from the server's secret, so that push needs no setting up and every process has the same pair. */
export function vapidKeys(keyring: Keyring): VapidKeys {
  const privateKey = keyring.secretFor('vapid')
  const curve = createECDH('prime256v1')
  curve.setPrivateKey(privateKey, 'base64url')
  return { privateKey, publicKey: curve.getPublicKey('base64url') }
}
