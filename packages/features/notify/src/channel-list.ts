import type { Attempt, ChannelKind, DeliveryState } from '@leasegate/contract/notify'
import type { Channel, OrgDb } from '@leasegate/db'
import { isSignedOut, SIGNED_OUT } from './audience.ts'
import { type Manager, manageable } from './manager.ts'

export interface ChannelView
  extends Pick<Channel, 'id' | 'name' | 'target' | 'topics' | 'fingerprint' | 'disabledReason'> {
  kind: ChannelKind
  own: boolean
  last: { state: DeliveryState; createdAt: Date; detail: string | undefined } | undefined
}

/** The channels that this person manages, and how many of their deliveries wait for a person. */
export async function listChannels(db: OrgDb, manager: Manager): Promise<{ items: ChannelView[]; held: number }> {
  const channels = await db.channel.findMany({
    where: manageable(manager),
    omit: { sealed: true },
    orderBy: { id: 'asc' },
  })
  for (const channel of channels) if (await isSignedOut(db, channel)) channel.disabledReason = SIGNED_OUT
  const ids = channels.map(({ id }) => id)
  const latest = await db.$queryRaw<{ id: string; state: DeliveryState; createdAt: Date; attempts: Attempt[] }[]>`
    SELECT channel.id, d.* FROM unnest(${ids}::text[]) AS channel (id), LATERAL (
      SELECT state, created_at AS "createdAt", attempts FROM deliveries
      WHERE org_id = ${manager.orgId} AND channel_id = channel.id ORDER BY deliveries.id DESC LIMIT 1) d`
  const last = new Map(latest.map(({ id, attempts, ...rest }) => [id, { ...rest, detail: attempts.at(-1)?.detail }]))
  return {
    items: channels.map(({ userId, sessionId: _, kind, ...channel }) => ({
      ...channel,
      kind: kind as ChannelKind,
      own: userId !== null,
      last: last.get(channel.id),
    })),
    held: await db.delivery.count({ where: { state: 'unknown', channelId: { in: ids } } }),
  }
}
