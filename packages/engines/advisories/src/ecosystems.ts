import { alpine } from './versions/alpine.ts'
import { debian } from './versions/debian.ts'
import type { Scheme } from './versions/key.ts'
import { maven } from './versions/maven.ts'
import { packagist } from './versions/packagist.ts'
import { pypi } from './versions/pypi.ts'
import { rubygems } from './versions/rubygems.ts'
import { nuget, semver } from './versions/semver.ts'

interface Rules {
  scheme: Scheme
  /** The package URL's type, and for a distribution its namespace. */
  purl: string
  /** What else people call it, in lower case. */
  names: string[]
  /** Folds the spellings that the registry takes for one package. */
  normalise?(name: string): string
  /** For a distribution: its release as advisories name it. */
  release?(text: string): string | undefined
}

const lower = (name: string): string => name.toLowerCase()
const debianReleases = ['wheezy', 'jessie', 'stretch', 'buster', 'bullseye', 'bookworm', 'trixie', 'forky', 'duke']

function debianRelease(text: string): string | undefined {
  const index = debianReleases.findIndex((name) => lower(text).includes(name))
  return index < 0 ? /\d+/.exec(text)?.[0] : String(index + 7)
}

const table = {
  npm: { scheme: semver, purl: 'npm', names: ['node', 'yarn', 'pnpm'] },
  PyPI: {
    scheme: pypi,
    purl: 'pypi',
    names: ['pip', 'python'],
    normalise: (name) => lower(name).replace(/[-_.]+/g, '-'),
  },
  Maven: { scheme: maven, purl: 'maven', names: ['gradle', 'java'], normalise: (name) => name.replace('/', ':') },
  // Module paths have letter case, but package URLs fold it.
  Go: { scheme: semver, purl: 'golang', names: ['golang'], normalise: lower },
  'crates.io': {
    scheme: semver,
    purl: 'cargo',
    names: ['cargo', 'crates', 'rust'],
    normalise: (name) => lower(name).replaceAll('_', '-'),
  },
  RubyGems: { scheme: rubygems, purl: 'gem', names: ['gem', 'ruby'] },
  NuGet: { scheme: nuget, purl: 'nuget', names: ['.net', 'dotnet'], normalise: lower },
  Packagist: { scheme: packagist, purl: 'composer', names: ['composer', 'php'], normalise: lower },
  Debian: { scheme: debian, purl: 'deb/debian', names: ['deb'], normalise: lower, release: debianRelease },
  Alpine: { scheme: alpine, purl: 'apk/alpine', names: ['apk'], release: (text) => /\d+\.\d+/.exec(text)?.[0] },
} satisfies Record<string, Rules>

export type Ecosystem = keyof typeof table
export const ecosystems: Record<Ecosystem, Rules> = table
export const ecosystemNames = Object.keys(table) as Ecosystem[]

const byName = new Map(
  ecosystemNames.flatMap((name) => [lower(name), ...table[name].names].map((spelling) => [spelling, name] as const)),
)

/** Reads `npm`, `pip` or `Debian:12`. Undefined for an ecosystem whose versions cannot be ordered here. */
export function parseEcosystem(text: string): { ecosystem: Ecosystem; release?: string } | undefined {
  const [name = '', suffix = ''] = text.split(':')
  const ecosystem = byName.get(lower(name.trim()))
  if (!ecosystem) return undefined
  const release = ecosystems[ecosystem].release?.(suffix)
  return release ? { ecosystem, release } : { ecosystem }
}

export const normaliseName = (ecosystem: Ecosystem, name: string): string =>
  ecosystems[ecosystem].normalise?.(name) ?? name

/** What advisories and components are joined on: the ecosystem and the normalised name, as `PyPI:zope-interface`. */
export const packageKey = (ecosystem: Ecosystem, name: string): string =>
  `${ecosystem}:${normaliseName(ecosystem, name)}`

/** The keys of the advisories that may bear on a package: its own, and `*`, which names all of its ecosystem. */
export const keysFor = (key: string | undefined): string[] => (key ? [key, `${key.split(':', 1)[0]}:*`] : [])

export const compareVersions = (ecosystem: Ecosystem, a: string, b: string): number =>
  ecosystems[ecosystem].scheme.compare(a, b)
