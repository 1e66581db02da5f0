import { z } from 'zod'
import { type Ecosystem, normaliseName, packageKey, parseEcosystem } from './ecosystems.ts'

const eventKinds = ['introduced', 'fixed', 'last_affected', 'limit'] as const

export interface Range {
  type: string
  events: { kind: (typeof eventKinds)[number]; version: string }[]
  /** Its first version is not itself affected, as in GitHub's `> 1.0`. */
  startsAfter?: boolean
}

export interface Affected {
  /** See `packageKey`. */
  key: string
  ecosystem: Ecosystem
  /** Normalised. */
  name: string
  release?: string
  ranges: Range[]
  versions: string[]
  /** CVSS vectors for this package alone. */
  vectors: string[]
  /** A notice, such as `unmaintained`, and not a vulnerability. */
  informational?: string
}

/** What assessment needs of an OSV record. Plain JSON, so it can be stored as it is. */
export interface Advisory {
  id: string
  aliases: string[]
  /** Vulnerabilities that a distribution's advisory fixes. They share its exploitation, and are not merged with it. */
  upstream: string[]
  summary: string
  modified: string | null
  withdrawn: boolean
  malware: boolean
  vectors: string[]
  /** The source's own word for the severity. */
  rating?: string
  url?: string
  affected: Affected[]
}

/** Both are present when a part of the record was lost. */
export interface ParsedAdvisory {
  advisory?: Advisory
  problem?: string
}

const text = z.string().nullish().catch(undefined)
const texts = z.array(z.string()).nullish().catch(undefined)
const severity = z
  .array(z.object({ score: z.string() }))
  .nullish()
  .catch(undefined)

const recordSchema = z.object({
  id: z.string().min(1).max(255),
  modified: text,
  withdrawn: z.string().nullish(),
  aliases: texts,
  upstream: texts,
  summary: text,
  details: text,
  severity,
  affected: z.array(z.unknown()).nullish(),
  references: z
    .array(z.object({ type: text, url: text }))
    .nullish()
    .catch(undefined),
  database_specific: z.object({ severity: text, cwe_ids: texts }).nullish().catch(undefined),
})

/** OSV keeps adding ecosystems, so only what cannot be one's name is a fault. */
const ecosystemName = z
  .string()
  .trim()
  .regex(/^[\w .+-]*\w(:|$)/, 'not the name of an ecosystem')

const entrySchema = z.object({
  package: z.object({ ecosystem: ecosystemName, name: z.string().min(1) }).nullish(),
  ranges: z.unknown().optional(),
  versions: z.unknown().optional(),
  severity,
  database_specific: z
    .object({ informational: text, categories: texts, last_known_affected_version_range: text })
    .nullish()
    .catch(undefined),
})

const extentSchema = z.object({
  ranges: z
    .array(
      z.object({
        type: z.string(),
        events: z.array(z.partialRecord(z.enum(eventKinds), z.string())),
        database_specific: z.object({ starts_after: z.boolean() }).optional().catch(undefined),
      }),
    )
    .nullish(),
  versions: z.array(z.string()).nullish(),
})

/** The package is known and its versions are not, so its verdicts become `unknown`. */
const unreadable = { ranges: [{ type: 'UNREADABLE', events: [] }], versions: [] }

/** GitHub exports an end that is not a published fix, such as `< 0.20.2`, beside a range that it leaves open. */
function knownEnd(lastKnown: string | null | undefined): Range['events'] {
  const [, sign, version] = /^(<=?) *(\S+)$/.exec(lastKnown ?? '') ?? []
  return version ? [{ kind: sign === '<' ? 'limit' : 'last_affected', version }] : []
}

function readExtent(
  { ranges, versions }: z.infer<typeof extentSchema>,
  lastKnown?: string | null,
): Pick<Affected, 'ranges' | 'versions'> {
  return {
    versions: versions ?? [],
    ranges: (ranges ?? []).map(({ type, events, database_specific }) => ({
      type,
      events: [
        ...events.flatMap((event) => Object.entries(event).map(([kind, version]) => ({ kind, version }))),
        ...(ranges?.length === 1 && events.length === 1 ? knownEnd(lastKnown) : []),
      ],
      ...(database_specific?.starts_after && { startsAfter: true }),
    })) as Range[],
  }
}

export const describeIssue = ({ issues: [issue] }: z.ZodError): string =>
  [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ')

/** Never throws. Entries for ecosystems that no component can have are left out. */
export function parseAdvisory(value: unknown): ParsedAdvisory {
  const parsed = recordSchema.safeParse(value)
  if (!parsed.success) return { problem: `Not an OSV record (${describeIssue(parsed.error)})` }
  const record = parsed.data
  const aliases = record.aliases ?? []
  const links = record.references?.filter(({ url }) => url && /^https?:\/\//.test(url)) ?? []
  const modified = Date.parse(record.modified ?? '')
  const advisory: Advisory = {
    id: record.id,
    aliases,
    upstream: record.upstream ?? [],
    summary: (record.summary || record.details || '').trimStart().split('\n', 1)[0]?.slice(0, 300) ?? '',
    modified: Number.isNaN(modified) ? null : new Date(modified).toISOString(),
    withdrawn: !Number.isNaN(Date.parse(record.withdrawn ?? '')),
    malware: [record.id, ...aliases].some((id) => id.startsWith('MAL-')),
    vectors: record.severity?.map(({ score }) => score) ?? [],
    rating: record.database_specific?.severity ?? undefined,
    url: (links.find(({ type }) => type === 'ADVISORY') ?? links[0])?.url ?? undefined,
    affected: [],
  }
  advisory.malware ||= record.database_specific?.cwe_ids?.includes('CWE-506') ?? false
  let problem = record.modified || record.affected ? undefined : `${record.id} has neither "modified" nor "affected"`
  for (const item of record.affected ?? []) {
    const { data: entry, error } = entrySchema.safeParse(item)
    if (error) problem = `${record.id} has an unreadable package (${describeIssue(error)})`
    const place = entry?.package && parseEcosystem(entry.package.ecosystem)
    const extent = extentSchema.safeParse(entry)
    // Only a range of commits makes sense without a package.
    if (entry && !entry.package && !extent.data?.ranges?.some(({ type }) => type === 'GIT'))
      problem = `${record.id} has an entry that names no package`
    if (!entry?.package || !place) continue
    if (extent.error) problem = `${record.id} has unreadable versions (${describeIssue(extent.error)})`
    advisory.malware ||= entry.database_specific?.categories?.includes('malicious') ?? false
    advisory.affected.push({
      key: packageKey(place.ecosystem, entry.package.name),
      name: normaliseName(place.ecosystem, entry.package.name),
      vectors: entry.severity?.map(({ score }) => score) ?? [],
      informational: entry.database_specific?.informational ?? undefined,
      ...place,
      ...(extent.data
        ? readExtent(extent.data, entry.database_specific?.last_known_affected_version_range)
        : unreadable),
    })
  }
  return { advisory, problem }
}

/** The packages whose components need assessing again when this advisory arrives, changes or goes. */
export const advisoryKeys = (advisory: Advisory): string[] => [...new Set(advisory.affected.map(({ key }) => key))]

/** A record that names several ecosystems is in the export of each, so it does not show which export was read. */
export function soleEcosystem({ affected }: Advisory): Ecosystem | undefined {
  const first = affected[0]?.ecosystem
  return affected.every(({ ecosystem }) => ecosystem === first) ? first : undefined
}
