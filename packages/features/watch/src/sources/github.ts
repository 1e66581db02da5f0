import { parseAdvisory, type ReadRecord } from '@leasegate/advisories'
import { z } from 'zod'
import { commitAdvisories, type Reader } from './mirror.ts'
import { get, MAX_PROBLEMS, MIB, problemsOf, Refused } from './reading.ts'

const vector = z.object({ vector_string: z.string().nullish() }).nullish()
const vulnerability = z.object({
  package: z.object({ ecosystem: z.string(), name: z.string().nullish() }).nullish(),
  vulnerable_version_range: z.string().nullish(),
  first_patched_version: z.string().nullish(),
})
const githubAdvisory = z.object({
  ghsa_id: z.string(),
  cve_id: z.string().nullish(),
  html_url: z.string().nullish(),
  summary: z.string().nullish(),
  type: z.string().nullish(),
  severity: z.string().nullish(),
  updated_at: z.iso.datetime({ offset: true }),
  withdrawn_at: z.string().nullish(),
  vulnerabilities: z.array(vulnerability).nullish(),
  cvss: vector,
  cvss_severities: z.object({ cvss_v3: vector, cvss_v4: vector }).nullish(),
})

/** `= 1.0`, `< 2`, `>= 1, <= 2` and so on. Anything else becomes a range that gives `unknown`. */
function toExtent({ vulnerable_version_range: range, first_patched_version: patched }: z.infer<typeof vulnerability>) {
  const text = (range ?? '').replaceAll(' ', '').replace(/^>0(?=,|$)/, '>=0')
  const exact = /^=([^,]+)$/.exec(text)?.[1]
  if (exact) return { versions: [exact] }
  const [matched, from, introduced = '0', sign, end] = /^(?:(>=?)([^,<=]+),?)?(?:(<=?)([^,=]+))?$/.exec(text) ?? []
  if (!matched) return { ranges: [{ type: range || 'none', events: [] }] }
  const fixed = sign === '<' ? end : patched
  // Both ends stand, so that a patched version inside the range does not clear the rest of it.
  const ends = [...(fixed ? [{ fixed }] : []), ...(sign === '<=' ? [{ last_affected: end }] : [])]
  const events = ends.length > 0 ? ends.map((last) => [{ introduced }, last]) : [[{ introduced }]]
  return {
    ranges: events.map((events) => ({ type: 'ECOSYSTEM', events, database_specific: { starts_after: from === '>' } })),
  }
}

function toRecord(item: unknown): ReadRecord {
  const { data, error } = githubAdvisory.safeParse(item)
  const where = String((item as { ghsa_id?: unknown } | null)?.ghsa_id ?? 'A record')
  if (error) return { where, problem: `Its ${error.issues[0]?.path.join('.') || 'form'} is not understood` }
  const vectors = [data.cvss_severities?.cvss_v4, data.cvss_severities?.cvss_v3, data.cvss]
  const { advisory, problem } = parseAdvisory({
    id: data.ghsa_id,
    modified: data.updated_at,
    withdrawn: data.withdrawn_at,
    aliases: data.cve_id ? [data.cve_id] : [],
    summary: data.summary,
    severity: vectors.flatMap((given) => (given?.vector_string ? { score: given.vector_string } : [])),
    references: [{ type: 'ADVISORY', url: data.html_url }],
    database_specific: { severity: data.severity, cwe_ids: data.type === 'malware' ? ['CWE-506'] : [] },
    affected: data.vulnerabilities?.map((entry) => ({ package: entry.package, ...toExtent(entry) })),
  })
  return { where, advisory, problem }
}

interface Checkpoint {
  /** The newest change that has been stored. */
  since?: string
  /** The query of the next page, while a listing is unfinished. */
  next?: string
}

/** Oldest change first, a checkpoint with each page: without a token, a first read spans many hours of rate limit. */
export const readGithub: Reader = async (services, feed) => {
  const { LEASEGATE_GHSA_URL: address, LEASEGATE_GHSA_TOKEN: token } = services.config
  const headers = {
    accept: 'application/vnd.github+json',
    'x-github-api-version': '2022-11-28',
    ...(token && { authorization: `Bearer ${token}` }),
  }
  let { since, next }: Checkpoint = JSON.parse(feed.checkpoint ?? '{}')
  let { problems } = feed
  const first = { type: feed.id.slice('github:'.length), sort: 'updated', direction: 'asc', per_page: '100' }
  next ??= `?${new URLSearchParams({ ...first, ...(since && { updated: `>=${since.slice(0, 19)}Z` }) })}`
  while (next) {
    const response: Response = await get(services.outbound, address + next, { headers, maxBytes: 64 * MIB }).catch(
      async (error) => {
        // A cursor that is no longer accepted must not pin the checkpoint.
        if (error instanceof Refused && (error.status === 400 || error.status === 422))
          await commitAdvisories(services, feed.id, [], { checkpoint: JSON.stringify({ since }) })
        throw error
      },
    )
    const page: unknown = await response.json().catch(() => undefined)
    if (!Array.isArray(page)) throw new Error('The answer is not a whole list of advisories')
    const records = page.map(toRecord)
    const isReadAgain = (problem: string): boolean => records.some(({ where }) => problem.startsWith(`${where}: `))
    problems = [...problems.filter((problem) => !isReadAgain(problem)), ...problemsOf(records)].slice(0, MAX_PROBLEMS)
    since = records.findLast(({ advisory }) => advisory)?.advisory?.modified ?? since
    // Only the query is taken from the link, so that the token goes nowhere else.
    const following = /<[^?>]*(\?[^>]*)>;\s*rel="next"/.exec(response.headers.get('link') ?? '')?.[1]
    if (following === next) throw new Error('The next page is the same page')
    next = following
    await commitAdvisories(services, feed.id, records, { problems, checkpoint: JSON.stringify({ since, next }) })
  }
  if (!since && first.type === 'reviewed') throw new Error('It lists no advisories')
  return problems
}
