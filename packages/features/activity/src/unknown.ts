import type { ActionSummary } from '@leasegate/contract/activity'
import type { OrgDb } from '@leasegate/db'
import { readEvents } from '@leasegate/ledger'
import { searchActions, summarize } from './actions.ts'
import { type Page, toPage } from './scan.ts'

const PAGE_ROWS = 50
const EVIDENCE_CHARACTERS = 300

/** The reconciliation queue, oldest first, each with the start of the last evidence that was reported. */
export async function listUnknown(
  db: OrgDb,
  { q, cursor }: { q?: string; cursor?: string },
): Promise<Page<ActionSummary & { evidence?: string }>> {
  const where = { state: 'unknown', id: { gt: cursor }, OR: q ? searchActions(q) : undefined }
  const page = toPage(await db.action.findMany({ where, orderBy: { id: 'asc' }, take: PAGE_ROWS + 1 }), PAGE_ROWS, null)
  const seqs = page.items.flatMap(({ eventSeqs }) => eventSeqs.slice(-1).map(Number))
  const evidence = new Map<string, string>()
  for (const { type, body } of await readEvents(db, { seqs })) {
    if (type !== 'action.settled' || body?.evidence === undefined) continue
    const text = typeof body.evidence === 'string' ? body.evidence : JSON.stringify(body.evidence)
    evidence.set(body.action, text.slice(0, EVIDENCE_CHARACTERS))
  }
  return { ...page, items: page.items.map((action) => ({ ...summarize(action), evidence: evidence.get(action.id) })) }
}

/** The latest actions whose reconciliation a late settlement disagreed with. */
export async function listContradicted(db: OrgDb): Promise<ActionSummary[]> {
  const where = { contradicted: true, endedAt: { gte: new Date(Date.now() - 30 * 86_400_000) } }
  return (await db.action.findMany({ where, orderBy: { id: 'desc' }, take: 20 })).map(summarize)
}
