import type { Settings } from '@leasegate/contract'
import type { OrgDb } from '@leasegate/db'
import { latestEvent } from '@leasegate/ledger'
import { LIVE_STATES, RETAINED } from './erase.ts'
import { readChain } from './events.ts'
import type { History } from './signing.ts'

const DAY_MS = 86_400_000
const STEP_EVENTS = 2000

export async function retentionDays(db: OrgDb): Promise<number | undefined> {
  const state = await db.orgState.findFirst({ select: { settings: true } })
  return (state?.settings as Settings | undefined)?.retentionDays ?? undefined
}

/**
 * Reads on in the log, and erases the bodies of each ended action whose last event is past the organization's term.
 * An action that is passed over has a later event, or will get one when it ends, and is met again there. Hashes stay,
 * so the chain verifies; so do the actions' rows, on which idempotency keys rest. Resolves to whether there is more.
 */
export async function applyRetention({ org, db, ledger }: History, now = Date.now()): Promise<boolean> {
  const days = await retentionDays(db)
  if (!days) return false
  const before = new Date(now - days * DAY_MS)
  const after = (await latestEvent<{ upTo: number }>(db, RETAINED))?.upTo ?? 0
  const ids = new Set<string>()
  let upTo = after
  for await (const page of readChain(db, org.id, { after, upTo: after + STEP_EVENTS, bodies: true })) {
    for (const { seq, time, body } of page) {
      if (new Date(time) >= before) break
      upTo = seq
      const { action } = JSON.parse(body ?? '{}')
      if (typeof action === 'string') ids.add(action)
    }
  }
  const hasMore = upTo === after + STEP_EVENTS
  if (ids.size > 0 || hasMore) {
    await ledger.transact(org.id, async ({ db: tx, run }) => {
      if ((await retentionDays(tx)) !== days) return
      const ended = await tx.action.findMany({
        where: { id: { in: [...ids] }, state: { notIn: LIVE_STATES } },
        select: { eventSeqs: true },
      })
      const seqs = ended.flatMap(({ eventSeqs }) => (eventSeqs.every((seq) => seq <= upTo) ? eventSeqs : []))
      const erased = await tx.$executeRaw`
        UPDATE events SET body = NULL, salt = NULL WHERE seq = ANY(${seqs.map(String)}::bigint[]) AND body IS NOT NULL`
      await run((world) => world.record(RETAINED, { name: `${erased} bodies erased`, days, upTo, erased }))
    })
  }
  if (!hasMore) {
    await db.observation.deleteMany({ where: { createdAt: { lt: before } } })
    await db.hookDecision.deleteMany({ where: { at: { lt: before } } })
  }
  return hasMore
}
