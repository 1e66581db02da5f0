import { parse as parseCsv } from 'csv-parse/sync'
import { z } from 'zod'
import { parseEcosystem } from '../ecosystems.ts'
import { criticalities, exposures } from '../priority.ts'
import { type Entry, each, optionalText, unreadable } from './entry.ts'
import { identify } from './sbom.ts'
import { yamlDocuments } from './yaml.ts'

const row = z.object({ name: optionalText, ecosystem: optionalText, version: optionalText, purl: optionalText })
const blank = /^(|-|~|null|n\/a|none|unknown)$/i
const filled = (text?: string | null): string | undefined => (blank.test(text?.trim() ?? '') ? undefined : text?.trim())

/** One component as a person states it: in a YAML or CSV row, a form or an API call. */
export function declare(fields: z.infer<typeof row>): Entry {
  const name = fields.name?.trim()
  const [version, purl, ecosystem] = [filled(fields.version), filled(fields.purl), filled(fields.ecosystem)]
  if (purl) return identify(name ?? purl, version, purl)
  if (!name) return { entry: JSON.stringify(fields), reason: 'No name' }
  if (!ecosystem || /^product$/i.test(ecosystem)) return { ecosystem: null, name, version: version ?? null }
  const place = parseEcosystem(ecosystem)
  if (!place) return { entry: `${name} ${version ?? ''}`.trim(), reason: `The ecosystem ${ecosystem} is not supported` }
  if (place.ecosystem === 'Maven' && !/[:/]/.test(name))
    return { entry: name, reason: 'A Maven name is group:artifact' }
  // `lodash@4.17.20` in the name column would match no advisory, and so pass as clean.
  if (!/^@?[\w.:/+~-]+$/.test(name)) return { entry: name, reason: `Not the name of a ${place.ecosystem} package` }
  return { ...place, name, version: version ?? null }
}

const word = <T extends string>(words: readonly [T, ...T[]]): z.ZodType<T | undefined> =>
  z.string().toLowerCase().pipe(z.enum(words)).optional()

/** Other spellings of a date can mean two days. */
export const isoDate = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })], 'Write the date as 2027-01-31 or 2027-01-31T09:00:00Z')
  .transform((text) => new Date(text))

const list = z.array(z.unknown()).optional()
// Strict, because a misspelt `updatedAt` would pass an old inventory as fresh.
const yamlInventory = z.strictObject({
  system: optionalText,
  owner: optionalText,
  environment: optionalText,
  updatedAt: isoDate.optional(),
  exposure: word(exposures),
  criticality: word(criticalities),
  components: list,
  products: list,
})

export function readYaml(text: string): Entry[] {
  const item = z.union([row, z.string().transform((name) => (name.startsWith('pkg:') ? { purl: name } : { name }))])
  return yamlDocuments(text).flatMap((document) => {
    if (!document) return []
    const parsed = yamlInventory.parse(Array.isArray(document) ? { components: document } : document)
    const { components = [], products = [], updatedAt, exposure, criticality } = parsed
    return [{ system: { updatedAt, exposure, criticality } }, ...each([...components, ...products], item, declare)]
  })
}

/** By preference, without case, spaces or punctuation. */
const headings = {
  name: ['name', 'packagename', 'package', 'componentname', 'component', 'product', 'library', 'dependency'],
  ecosystem: ['ecosystem', 'packagemanager', 'packagetype', 'type'],
  version: ['version', 'packageversion', 'installedversion', 'componentversion'],
  purl: ['purl', 'packageurl'],
}

function columnsOf(cells: string[]): [field: string, column: number][] {
  const plain = cells.map((cell) => cell.toLowerCase().replace(/[^a-z]/g, ''))
  return Object.entries(headings).flatMap(([field, names]) => {
    const found = names.find((name) => plain.includes(name))
    return found ? [[field, plain.indexOf(found)] as [string, number]] : []
  })
}

export function readCsv(text: string): Entry[] {
  const lines = text.split('\n')
  // The header is the line and separator that show the most known columns; a title may stand above it.
  const [header] = lines
    .slice(0, 50)
    .flatMap((line, index) =>
      [...',;\t|'].map((delimiter) => ({ index, delimiter, found: columnsOf(line.split(delimiter)) })),
    )
    .filter(({ found }) => found.some(([field]) => field === 'name' || field === 'purl'))
    .sort((a, b) => b.found.length - a.found.length)
  if (!header) throw new Error('No header row has a "name" or "purl" column')
  const [titles = [], ...rows] = parseCsv(lines.slice(header.index).join('\n'), {
    delimiter: header.delimiter,
    trim: true,
    relax_quotes: true,
    relax_column_count: true,
  })
  const columns = columnsOf(titles)
  return rows.flatMap((cells) => {
    if (!cells.some(Boolean) || cells.join() === titles.join()) return []
    // An unquoted separator has moved the cells, so none of them can be trusted.
    if (cells.slice(titles.length).some(Boolean)) return unreadable(cells.join(header.delimiter))
    // Spreadsheets keep 1.10 from becoming a number by writing ="1.10" or '1.10.
    return declare(Object.fromEntries(columns.map(([field, i]) => [field, cells[i]?.replace(/^="(.*)"$|^'/, '$1')])))
  })
}
