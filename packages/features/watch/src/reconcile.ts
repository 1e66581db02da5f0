import { isDeepStrictEqual } from 'node:util'
import { type Finding as Assessed, priorities } from '@leasegate/advisories'
import { newId } from '@leasegate/contract'
import type { Finding, Prisma } from '@leasegate/db'
import { storable } from './watch.ts'

/** What assessment found just now. */
export interface Draft {
  key: string
  kind: 'advisory' | 'news' | 'stale'
  ids: string[]
  cves: string[]
  /** Most pressing first. */
  details: Assessed[]
}

interface Setting {
  orgId: string
  system: string
  now: Date
  isInstalled(key: string): boolean
  alertTime(finding: Finding): Date
}

const NO_PRIORITY = priorities.indexOf('none')

/** A change is material when it adds one of these. Going stale adds none, and neither does a new alias or version. */
function materialFacts(lead: Assessed): string[] {
  const verdict = lead.lastVerdict ?? lead.applicability
  if (verdict === 'not_affected') return []
  return [
    ...priorities.slice(priorities.indexOf(lead.priority), NO_PRIORITY),
    ...(verdict === 'unknown' ? [] : ['affected']),
    ...(lead.fixedIn ? ['fixable'] : []),
    ...(lead.knownExploited ? ['exploited'] : []),
    ...(lead.malware ? ['malware'] : []),
  ]
}

function update(before: Finding, { ids, cves, details }: Draft, setting: Setting): Finding {
  const lead = details[0] as Assessed
  const pressing = details.filter(({ applicability }) => applicability === lead.applicability)
  const versions = pressing.flatMap(({ version }) => version ?? []).join(', ')
  const after = {
    ...{ ...before, ids, cves, gone: false, severity: lead.severity, applicability: lead.applicability },
    title: storable(lead.summary || lead.advisory),
    subject: storable(`${lead.name} ${versions}`.trim()),
    rank: priorities.indexOf(lead.priority),
    details: JSON.stringify(details),
  }
  if (lead.applicability === 'not_affected') return { ...after, state: 'resolved', told: [], alertAt: null }
  const fresh = materialFacts(lead).filter((fact) => !before.told.includes(fact))
  const told = [...before.told, ...fresh]
  if ((before.suppressedUntil ?? 0) > setting.now) return { ...after, told, state: 'suppressed' }
  if (fresh.length === 0) return { ...after, state: before.state === 'resolved' ? 'open' : before.state }
  return { ...after, told, state: 'open', alertAt: setting.alertTime(after) }
}

function describeChange(before: Finding, after: Finding, lead: Assessed): string[] {
  const verdict = `${after.applicability.replace('_', ' ')}, priority ${lead.priority}`
  if (before.gone) return [`Found: ${after.subject} is ${verdict}`]
  const aliases = after.ids.filter((id) => !before.ids.includes(id))
  const was: Assessed = JSON.parse(before.details)[0]
  return [
    before.subject !== after.subject && `The inventory now has ${after.subject}`,
    lead.withdrawn && !was.withdrawn && 'The advisory was withdrawn',
    lead.lastVerdict && !was.lastVerdict && 'The inventory went stale',
    lead.knownExploited && !was.knownExploited && 'It is now known to be exploited',
    lead.fixedIn && lead.fixedIn !== was.fixedIn && `It is fixed in ${lead.fixedIn}`,
    before.severity !== after.severity && `The severity is now ${after.severity}`,
    (before.applicability !== after.applicability || before.rank !== after.rank) && `Now ${verdict}`,
    aliases.length > 0 && `Also known as ${aliases.join(', ')}`,
    before.state !== 'open' && after.state === 'open' && 'Reopened',
  ].filter((text) => typeof text === 'string')
}

/** Why nothing stands behind a finding any more. Only a component that went is known to be harmless. */
function ending({ kind, key }: Finding, { isInstalled }: Setting): { applicability: string; text: string } {
  if (kind === 'stale') return { applicability: 'not_affected', text: 'The inventory is fresh again' }
  if (!isInstalled(key)) return { applicability: 'not_affected', text: 'The component left the inventory' }
  return { applicability: 'unknown', text: 'No source reports it any more' }
}

function blank({ key, kind }: Draft, { orgId, system, now }: Setting): Finding {
  return {
    ...{ orgId, id: newId('fnd'), system, key, kind, createdAt: now, state: 'resolved', gone: true, rank: NO_PRIORITY },
    ...{ ids: [], cves: [], told: [], title: '', subject: '', severity: '', applicability: '', details: '[]' },
    ...{ reason: null, suppressedUntil: null, analysis: null, alertAt: null },
  }
}

/** Pairs stored findings with fresh ones by any shared id, and returns the rows that changed, with their history. */
export function reconcile(stored: Finding[], drafts: Draft[], setting: Setting) {
  const findings: Finding[] = []
  const events: Prisma.FindingEventCreateManyInput[] = []
  const save = (finding: Finding, texts: string[]): void => {
    findings.push(finding)
    const { orgId, id: findingId } = finding
    if (texts.length > 0) events.push({ orgId, findingId, at: setting.now, text: storable(texts.join('. '), 2000) })
  }
  const end = (finding: Finding, { applicability, text }: ReturnType<typeof ending>): void =>
    save({ ...finding, applicability, gone: true, state: 'resolved', rank: NO_PRIORITY, told: [], alertAt: null }, [
      text,
    ])

  const byId = Map.groupBy(
    stored.flatMap((finding) => finding.ids.map((id) => ({ finding, name: `${finding.key}\n${id}` }))),
    ({ name }) => name,
  )
  const unpaired = new Set(stored)
  for (const draft of drafts) {
    const [known, ...merged] = draft.ids
      .flatMap((id) => byId.get(`${draft.key}\n${id}`) ?? [])
      .map(({ finding }) => finding)
      .filter((finding) => unpaired.delete(finding))
      .sort((a, b) => Number(a.gone) - Number(b.gone) || a.id.localeCompare(b.id))
    const before = known ?? blank(draft, setting)
    const told = [...new Set([before, ...merged].flatMap((finding) => finding.told))]
    const alertAt = before.alertAt ?? merged.find((finding) => finding.alertAt)?.alertAt ?? null
    const after = update({ ...before, told, alertAt }, draft, setting)
    if (!isDeepStrictEqual(before, after)) save(after, describeChange(before, after, draft.details[0] as Assessed))
    for (const finding of merged.filter(({ gone }) => !gone))
      end(finding, { applicability: finding.applicability, text: `Merged into ${after.id}, under a shared alias` })
  }
  for (const finding of unpaired) if (!finding.gone) end(finding, ending(finding, setting))
  return { findings, events }
}
