import type { Channel } from '@leasegate/db'
import type { Keyring } from '@leasegate/keyring'
import type { Destinations } from './transports/types.ts'

type ChannelKey = Pick<Channel, 'orgId' | 'id'>
export type Destination = Destinations[keyof Destinations]

const context = ({ orgId, id }: ChannelKey): string => `channel:${orgId}:${id}`

/** A Slack or push URL is itself a credential, so the whole destination is encrypted. */
export const sealDestination = (keyring: Keyring, channel: ChannelKey, destination: Destination): string =>
  keyring.seal(JSON.stringify(destination), context(channel))

export const openDestination = <Kind extends Destination>(keyring: Keyring, channel: Channel): Kind =>
  JSON.parse(keyring.open(channel.sealed, context(channel)))
