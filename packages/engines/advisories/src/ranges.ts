import { ecosystems } from './ecosystems.ts'
import type { Affected, Range } from './osv.ts'
import type { Scheme } from './versions/key.ts'
import { semver } from './versions/semver.ts'

export interface Verdict {
  applicability: 'affected' | 'not_affected' | 'unknown'
  reason: string
}

type Event = Range['events'][number]

const maxVersionLength = 256
const understands = (scheme: Scheme, version: string): boolean =>
  version.length <= maxVersionLength && scheme.wellFormed.test(version)

const order = (scheme: Scheme, a: string, b: string): number =>
  scheme.canonical ? scheme.compare(scheme.canonical(a), scheme.canonical(b)) : scheme.compare(a, b)

const isOrigin = ({ kind, version }: Event): boolean => kind === 'introduced' && version === '0'
const isUnlimited = ({ kind, version }: Event): boolean => kind === 'limit' && version.includes('*')
const signs = { introduced: '>=', fixed: '<', last_affected: '<=', limit: '<' }

const describe = ({ events, startsAfter }: Range): string =>
  events
    .map(
      (event, i) =>
        `${i > 0 && event.kind === 'introduced' ? 'or ' : ''}${startsAfter && i === 0 ? '>' : signs[event.kind]}${event.version}`,
    )
    .join(' ')

/** Whether the version is in the range, or undefined when the range is not understood. */
function contains(native: Scheme, range: Range, version: string): boolean | undefined {
  if (range.type !== 'SEMVER' && range.type !== 'ECOSYSTEM') return undefined
  const events = range.events.filter((event) => !isUnlimited(event))
  const readable = (scheme: Scheme): boolean =>
    understands(scheme, version) && events.every((event) => understands(scheme, event.version))
  // The package's own ordering comes first: only it knows that 1.0.0-1 follows 1.0.0 on PyPI.
  const scheme = (range.type === 'SEMVER' ? [native, semver] : [native]).find(readable)
  if (!scheme || !events.some(({ kind }) => kind === 'introduced')) return undefined

  if (range.startsAfter && events[0] && order(scheme, version, events[0].version) === 0) return false

  const limits = range.events.filter(({ kind }) => kind === 'limit')
  if (limits.length && !limits.some((end) => isUnlimited(end) || order(scheme, version, end.version) < 0)) return false

  const bounds = events.filter(({ kind }) => kind !== 'limit')
  const position = (event: Event, other: string): number => (isOrigin(event) ? -1 : order(scheme, event.version, other))
  const passed = (event: Event): boolean => position(event, version) < (event.kind === 'last_affected' ? 0 : 1)

  // Written as pairs, intervals may overlap, and sorting their ends would close the outer one early.
  const paired = bounds.every(({ kind }, i) => (kind === 'introduced') === (i % 2 === 0))
  const intervals = paired ? bounds.flatMap((start, i) => (i % 2 ? [] : [{ start, end: bounds[i + 1] }])) : []
  if (paired && intervals.every(({ start, end }) => !end || position(start, end.version) <= 0))
    return intervals.some(({ start, end }) => passed(start) && !(end && passed(end)))

  // Otherwise OSV's rule holds: in version order, the last event passed decides.
  const tie = { fixed: 0, introduced: 1, last_affected: 2, limit: 3 }
  const sorted = bounds.toSorted((a, b) => (isOrigin(b) ? 1 : position(a, b.version) || tie[a.kind] - tie[b.kind]))
  if (sorted[0]?.kind !== 'introduced') return undefined
  return sorted.findLast(passed)?.kind === 'introduced'
}

function evaluateRelease(entry: Affected, scheme: Scheme, version: string): Verdict {
  const understood = understands(scheme, version)
  const same = (listed: string): boolean =>
    listed === version || (understood && understands(scheme, listed) && order(scheme, listed, version) === 0)
  // Commits say nothing about a release: its tags are in the list of versions.
  const ranges = entry.ranges.filter(({ type }) => type !== 'GIT')
  const answers = ranges.map((range) => contains(scheme, range, version))
  const hit = ranges[answers.indexOf(true)]
  if (hit) return { applicability: 'affected', reason: `${version} is within ${describe(hit)}` }
  if (entry.versions.some(same)) return { applicability: 'affected', reason: `${version} is listed as affected` }
  if (!understood) return { applicability: 'unknown', reason: `"${version}" is not one ${entry.ecosystem} release` }
  const unclear = ranges[answers.indexOf(undefined)]
  if (unclear) return { applicability: 'unknown', reason: `Range not understood: ${describe(unclear) || unclear.type}` }
  if (ranges.length)
    return { applicability: 'not_affected', reason: `${version} is outside ${ranges.map(describe).join(' or ')}` }
  return entry.versions.length
    ? { applicability: 'not_affected', reason: `${version} is not among the listed versions` }
    : { applicability: 'unknown', reason: 'The advisory names no affected releases' }
}

/** Judges one version by one entry of an advisory. What is not understood is `unknown`, never `not_affected`. */
export function evaluate(entry: Affected, version: string): Verdict {
  const { scheme } = ecosystems[entry.ecosystem]
  if (!scheme.series?.test(version)) return evaluateRelease(entry, scheme, version)

  // A series has a verdict only if its ends, and every boundary between them, agree.
  const prefix = `${version.replace(/^v/, '')}.`
  const boundaries = [...entry.versions, ...entry.ranges.flatMap(({ events }) => events.map((event) => event.version))]
  const within = boundaries.filter((bound) => bound.startsWith(prefix) && order(scheme, bound, version) > 0)
  const first = evaluateRelease(entry, scheme, version)
  const agrees = (release: string): boolean =>
    evaluateRelease(entry, scheme, release).applicability === first.applicability
  return [`${prefix}${Number.MAX_SAFE_INTEGER}`, ...within].every(agrees)
    ? first
    : { applicability: 'unknown', reason: `Only some releases of ${prefix}x are affected` }
}

/** The lowest fix above a version that none of the entries counts as affected. */
export function firstFix(entries: Affected[], version: string): string | null {
  const [first] = entries
  if (!first) return null
  const { scheme } = ecosystems[first.ecosystem]
  const fixes = entries
    .flatMap(({ ranges }) => ranges.flatMap(({ type, events }) => (type === 'GIT' ? [] : events)))
    .filter((event) => event.kind === 'fixed' && understands(scheme, event.version))
    .map((event) => event.version)
    .filter((fix) => order(scheme, fix, version) > 0)
    .sort((a, b) => order(scheme, a, b))
  return fixes.find((fix) => entries.every((entry) => evaluate(entry, fix).applicability !== 'affected')) ?? null
}
