import { PackageURL } from 'packageurl-js'
import { type Ecosystem, ecosystemNames, ecosystems, packageKey } from './ecosystems.ts'

export interface Component {
  /** Null for a product, which no advisory database keys and which is watched by name. */
  ecosystem: Ecosystem | null
  name: string
  /** Null unless one published release is named. */
  version: string | null
  /** What stood in place of a version: a range, a Git address or a URL. */
  declared?: string
  /** The release of Debian or Alpine. */
  release?: string
  /** The source package of a distribution's binary package: advisories name that one. */
  source?: { name: string; version?: string }
}

/** The key of the advisories that may concern a component. A product has none. */
export const componentKey = ({ ecosystem, name, source }: Component): string | undefined =>
  ecosystem ? packageKey(ecosystem, source?.name ?? name) : undefined

/** Equal for a package that is listed twice. */
export const componentIdentity = ({ ecosystem, name, version, release }: Component): string =>
  `${ecosystem ? packageKey(ecosystem, name) : name}\n${version?.replace(/^v/, '') ?? ''}\n${release ?? ''}`

/** The component that a package URL names, or why it cannot be matched. */
export function fromPurl(text: string, fallbackVersion?: string): Component | string {
  let purl: PackageURL
  try {
    purl = PackageURL.fromString(text)
  } catch (error) {
    return (error as Error).message
  }
  const { type, namespace, qualifiers } = purl
  const kind = type === 'deb' || type === 'apk' ? `${type}/${namespace}` : type
  const ecosystem = ecosystemNames.find((name) => ecosystems[name].purl === kind)
  if (!ecosystem) return `Packages of type ${kind} are not supported`
  let version = purl.version || fallbackVersion || null
  const { release: readRelease } = ecosystems[ecosystem]
  if (!readRelease) {
    // The library folds the case of npm names, yet JSONStream and jsonstream are two packages.
    const name = ecosystem === 'npm' ? (PackageURL.parseString(text)[2] ?? purl.name) : purl.name
    if (ecosystem === 'Go' && name === 'stdlib') version &&= version.replace(/^go/, '')
    return { ecosystem, name: namespace ? `${namespace}${ecosystem === 'Maven' ? ':' : '/'}${name}` : name, version }
  }
  if (version && qualifiers?.epoch && !version.includes(':')) version = `${qualifiers.epoch}:${version}`
  const release = readRelease(qualifiers?.distro ?? qualifiers?.os_version ?? '')
  const [source, sourceVersion] = qualifiers?.upstream?.split('@') ?? []
  return {
    ecosystem,
    name: purl.name,
    version,
    ...(release && { release }),
    ...(source && { source: { name: source, version: sourceVersion } }),
  }
}

export function toPurl({ ecosystem, name, version, release }: Component): string {
  const path = ecosystem === 'Maven' ? name.replace(':', '/') : name
  const type = ecosystem ? ecosystems[ecosystem].purl : 'generic'
  const tag = ecosystem === 'Go' && name !== 'stdlib' ? version?.replace(/^(?=\d+\.)/, 'v') : version
  const at = tag ? `@${encodeURIComponent(tag)}` : ''
  const distro = release ? `?distro=${ecosystem?.toLowerCase()}-${release}` : ''
  return `pkg:${type}/${path.split('/').map(encodeURIComponent).join('/')}${at}${distro}`
}
