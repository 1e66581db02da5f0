import { idFloor, notFound, Problem } from '@leasegate/contract'
import type { Attempt, ChannelKind, DeliveryState } from '@leasegate/contract/notify'
import { containing, type OrgDb } from '@leasegate/db'
import type { Ledger } from '@leasegate/ledger'
import { findChannel, type Manager, manageable } from './manager.ts'
import { type Message, toMessage } from './notice.ts'
import { DELIVERY_PREFIX, newDelivery, wake } from './outbox.ts'

const PAGE = 50
const TESTS_A_MINUTE = 5

export interface DeliveryView {
  id: string
  channel: { id: string; name: string; kind: ChannelKind }
  topic: string
  title: string
  facts: Message['facts']
  path: string
  state: DeliveryState
  attempts: Attempt[]
  dueAt: Date | null
  createdAt: Date
}

export interface DeliveryFilter {
  id?: string | undefined
  q?: string | undefined
  state?: DeliveryState | undefined
  channel?: string | undefined
  cursor?: string | null | undefined
}

/** Newest first, on the channels that this person manages. */
export async function listDeliveries(
  db: OrgDb,
  manager: Manager,
  { id, q, state, channel, cursor }: DeliveryFilter,
): Promise<{ items: DeliveryView[]; nextCursor: string | undefined }> {
  const rows = await db.delivery.findMany({
    where: {
      id: { equals: id, lt: cursor ?? undefined },
      state,
      channelId: channel,
      channel: manageable(manager),
      title: q ? containing(q) : undefined,
    },
    include: { channel: { select: { id: true, name: true, kind: true } } },
    orderBy: { id: 'desc' },
    take: PAGE + 1,
  })
  const items = rows.slice(0, PAGE).map(({ id, channel, topic, title, message, state, attempts, dueAt, createdAt }) => {
    const { facts, path }: Message = JSON.parse(message)
    return { id, channel, topic, title, facts, path, state, attempts, dueAt, createdAt } as DeliveryView
  })
  return { items, nextCursor: rows.length > PAGE ? items.at(-1)?.id : undefined }
}

/** Queues a test, which goes the way of every other message, and returns the delivery's id. */
export function sendTest(ledger: Ledger, manager: Manager, channelId: string): Promise<string> {
  const { orgId, email } = manager
  return ledger.transact(orgId, async ({ db }) => {
    const now = new Date()
    await wake(db, orgId, now)
    const channel = await findChannel(db, manager, channelId)
    const lastMinute = { channelId, topic: 'test', id: { gte: idFloor(DELIVERY_PREFIX, +now - 60_000) } }
    if ((await db.delivery.count({ where: lastMinute })) >= TESTS_A_MINUTE)
      throw new Problem('RATE_LIMITED', `A channel takes ${TESTS_A_MINUTE} tests a minute. Try again shortly.`)
    const facts: Message['facts'] = [
      ['Channel', channel.name],
      ['Sent by', email],
    ]
    const message = toMessage({ topic: 'test', title: 'This channel works', facts, path: '/notifications' })
    return (await db.delivery.create({ data: newDelivery(channel, message, now) })).id
  })
}

const RESOLUTIONS = {
  resend: { from: ['unknown', 'failed'], state: 'queued', outcome: 'requeued', did: 'asked to send it again' },
  arrived: { from: ['unknown'], state: 'delivered', outcome: 'delivered', did: 'saw that it arrived' },
  dismiss: { from: ['unknown'], state: 'skipped', outcome: 'skipped', did: 'chose not to send it again' },
} as const

/** What a person decides about a delivery that failed, or of which nobody knows whether it arrived. */
export function resolveDelivery(
  ledger: Ledger,
  manager: Manager,
  id: string,
  resolution: keyof typeof RESOLUTIONS,
): Promise<void> {
  const { from, state, outcome, did } = RESOLUTIONS[resolution]
  return ledger.transact(manager.orgId, async ({ db }) => {
    const now = new Date()
    await wake(db, manager.orgId, now)
    const delivery = await db.delivery.findFirst({ where: { id, channel: manageable(manager) } })
    if (!delivery) throw notFound('delivery')
    if (!from.some((allowed) => allowed === delivery.state))
      throw new Problem('CONFLICT', `This delivery is ${delivery.state} now.`)
    const attempts = [
      ...(delivery.attempts as Attempt[]),
      { at: now.toISOString(), outcome, detail: `${manager.email} ${did}` },
    ]
    await db.delivery.updateMany({ where: { id }, data: { state, attempts, dueAt: state === 'queued' ? now : null } })
  })
}
