import { checkEvent, RECEIPT_EVENTS, receiptClaims } from '@leasegate/audit'
import { notFound, Problem } from '@leasegate/contract'
import type { Receipt } from '@leasegate/contract/history'
import { toChained } from './events.ts'
import { readHashes } from './gaps.ts'
import { type History, sign } from './signing.ts'

/** Made from the action's events, never from its row, so that it states only what the chain does. */
export async function signReceipt(history: History, actionId: string): Promise<Receipt> {
  const { db } = history
  const action = await db.action.findFirst({ where: { id: actionId }, select: { eventSeqs: true } })
  if (!action) throw notFound('action')
  const rows = await db.event.findMany({
    where: { seq: { in: action.eventSeqs }, type: { in: [...RECEIPT_EVENTS] } },
    omit: { touched: true },
    orderBy: { seq: 'asc' },
  })
  const hashes = await readHashes(
    db,
    rows.map(({ seq }) => Number(seq) - 1),
  )
  const refuse = (why: string): Problem => new Problem('CONFLICT', `No receipt can be signed. ${why}`)

  const events = rows.map(toChained)
  if (events[0]?.type !== 'action.requested') throw refuse("The action's request is not in the log.")
  for (const event of events) {
    const seq = event.seq - 1
    const fault = checkEvent({ seq, hash: hashes.get(seq) ?? '' }, event)
    if (fault) throw refuse(fault.message)
    if (event.body === null) throw refuse(`The body of event ${event.seq} was erased.`)
    if (JSON.parse(event.body).action !== actionId) throw refuse(`Event ${event.seq} is of another action.`)
  }
  return sign(history, receiptClaims(events, new Date()))
}
