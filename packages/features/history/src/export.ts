import { eventLine, Tally } from '@leasegate/audit'
import { readEnds, toCheckpoint } from './checkpoints.ts'
import { readChain } from './events.ts'
import { type History, sign } from './signing.ts'

/**
 * The log up to its present head as JSON Lines, a page at a time. It is written as it is stored, faults and all:
 * judging it is for the verifier, which does not have to trust this server.
 */
export async function* exportLog(history: History): AsyncGenerator<string> {
  const { db } = history
  const orgId = history.org.id
  const { latest, head } = await readEnds(db)
  const tally = new Tally()
  for await (const page of readChain(db, orgId, { after: 0, upTo: head.seq, bodies: true })) {
    const rows = await db.checkpoint.findMany({ where: { seq: { gt: tally.seq, lte: page.at(-1)?.seq } } })
    const checkpoints = new Map(rows.map((row) => [Number(row.seq), toCheckpoint(row)]))
    let text = ''
    for (const event of page) {
      tally.add(event)
      text += `${eventLine(event)}\n`
      const checkpoint = checkpoints.get(event.seq)
      if (!checkpoint) continue
      tally.checkpoints++
      text += `${JSON.stringify(checkpoint)}\n`
    }
    yield text
  }
  if (latest && latest.seq > head.seq) yield `${JSON.stringify(latest)}\n`
  const trailer = { kind: 'trailer', org: orgId, ...tally.claims(), ...head, signedAt: new Date().toISOString() }
  yield `${JSON.stringify(await sign(history, trailer))}\n`
}
