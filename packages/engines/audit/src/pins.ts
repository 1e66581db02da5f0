import { verifyReceipt } from './receipt.ts'
import { Checkpoint, Trailer } from './records.ts'
import { checkStatement, type Fault, type PublicKeys } from './statement.ts'
import type { Pin } from './verify.ts'

/** The events that a kept checkpoint, trailer or receipt proves the chain to have had. */
export function readPins(json: unknown, keys: PublicKeys): { ok: true; pins: Pin[] } | ({ ok: false } & Fault) {
  const head = Checkpoint.or(Trailer).safeParse(json).data
  if (head) {
    const fault = checkStatement(head, keys)
    return fault ? { ok: false, ...fault } : { ok: true, pins: [head] }
  }
  const read = verifyReceipt(json, keys)
  if (read.ok) return { ok: true, pins: read.receipt.events.map((event) => ({ ...event, org: read.receipt.org })) }
  return read.code === 'MALFORMED' ? { ...read, message: 'This is not a checkpoint, a trailer or a receipt.' } : read
}
