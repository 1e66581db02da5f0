import { priorities } from '@leasegate/advisories'
import type { FindingView, WatchSettings } from '@leasegate/contract/watch'
import type { Finding, OrgDb } from '@leasegate/db'
import { type Notice, publish } from '@leasegate/notify'
import { toView } from './findings.ts'
import { audienceOf } from './owners.ts'
import { findSystem } from './systems.ts'
import { DAY_MS, HOUR_MS, readSettings, type Watch } from './watch.ts'

const DIGEST_AT_MS = 8 * HOUR_MS
/** News that a model may still set aside waits this long for it. */
const ANALYSIS_GRACE_MS = 2 * 60_000
const LISTED_IN_DIGEST = 10
const AT_ONCE = 500

const isPressing = ({ rank }: Pick<Finding, 'rank'>, { atOnceFrom }: WatchSettings): boolean =>
  atOnceFrom !== 'none' && rank <= priorities.indexOf(atOnceFrom)

export function alertTime(finding: Finding, settings: WatchSettings, now: Date): Date {
  if (!isPressing(finding, settings))
    return new Date((Math.floor((+now - DIGEST_AT_MS) / DAY_MS) + 1) * DAY_MS + DIGEST_AT_MS)
  const mayBeQuieted = finding.kind === 'news' && priorities[finding.rank] === 'normal'
  return mayBeQuieted ? new Date(+now + ANALYSIS_GRACE_MS) : now
}

/** The next step comes first and by itself, so that no long title can push it out. */
function alert(finding: FindingView): Notice {
  const { id, system, kind, ids, title, subject, severity, applicability, priority, nextStep } = finding
  return {
    topic: 'finding.changed',
    title: `${system}: ${kind === 'advisory' ? `${ids[0]} in ${subject}` : title}`,
    facts: [
      ['Next step', nextStep],
      ['Priority', priority],
      ['Applicability', applicability],
      ['Severity', severity],
      ['Summary', title],
    ],
    path: `/findings/${id}`,
    data: { finding },
  }
}

function digest(system: string, first: FindingView[], count: number): Notice {
  return {
    topic: 'finding.changed',
    title: `${system}: ${count} ${count === 1 ? 'finding is' : 'findings are'} new or worse`,
    facts: first.map(({ kind, ids, nextStep }) => [kind === 'advisory' ? (ids[0] ?? kind) : kind, nextStep]),
    path: `/findings?system=${system}`,
    data: { system, count, findings: first },
  }
}

/** Moves one system's due alerts into the outbox, in the caller's transaction. Resolves to whether there were any. */
export async function sendAlerts({ orgId, now }: Watch, db: OrgDb): Promise<boolean> {
  const due = { alertAt: { lte: now() } }
  const next = await db.finding.findFirst({ where: due, select: { system: true } })
  if (!next) return false
  const where = { ...due, system: next.system }
  const settings = await readSettings(db)
  const findings = await db.finding.findMany({ where, orderBy: [{ rank: 'asc' }, { id: 'asc' }], take: AT_ONCE })
  const pressing = findings.filter((finding) => isPressing(finding, settings))
  const rest = (await db.finding.updateMany({ where, data: { alertAt: null } })).count - pressing.length
  const listed = findings.slice(pressing.length, pressing.length + LISTED_IN_DIGEST).map(toView)
  const notices = [...pressing.map(toView).map(alert), ...(rest > 0 ? [digest(next.system, listed, rest)] : [])]
  const system = await findSystem(db, next.system)
  const to = (await audienceOf(db, system)) === 'owner' ? (system.owner as string) : undefined
  await publish(
    db,
    orgId,
    notices.map((notice) => ({ ...notice, to, source: next.system })),
    now(),
  )
  return true
}

export async function endSuppressions({ orgId, now }: Watch, db: OrgDb): Promise<void> {
  await db.$executeRaw`
    WITH ended AS (
      UPDATE findings SET state = 'open', reason = NULL, suppressed_until = NULL,
        alert_at = CASE WHEN cardinality(told) > 0 THEN ${now()}::timestamptz END
      WHERE org_id = ${orgId} AND state = 'suppressed' AND suppressed_until <= ${now()} RETURNING id)
    INSERT INTO finding_events (org_id, finding_id, at, text) SELECT ${orgId}, id, ${now()}, 'The suppression ended' FROM ended`
}
