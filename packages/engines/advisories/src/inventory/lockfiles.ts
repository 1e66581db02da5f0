import { z } from 'zod'
import { type Entry, each, linesOf, optionalText, released, table, unreadable, unreleased } from './entry.ts'
import { tomlPackages } from './python.ts'

const crate = z.object({ name: z.string(), version: z.string(), source: optionalText })

export function readCargo(text: string): Entry[] {
  return each(tomlPackages(text), crate, ({ name, version, source }) => {
    if (!source) return { local: name }
    return source.startsWith('git+') ? unreleased('crates.io', name, source) : released('crates.io', name, version)
  })
}

export function readBundler(text: string): Entry[] {
  if (!/^(GEM|GIT|PATH|DEPENDENCIES)\s*$/m.test(text)) throw new Error('It has no GEM section')
  let section = ''
  let remote = ''
  return linesOf(text, /^#.*/).flatMap((line): Entry | Entry[] => {
    if (/^\S/.test(line)) {
      section = line
      return /^[A-Z ]+$/.test(line) ? [] : unreadable(line)
    }
    if (!['GEM', 'GIT', 'PATH', 'PLUGIN SOURCE'].includes(section)) return []
    remote = /^ {2}remote: (.*)/.exec(line)?.[1] ?? remote
    // Two spaces start an option of the source, and six a gem's own requirement.
    if (/^( {2}\w+:| {6})/.test(line)) return []
    // After a hyphen comes the platform, as in 1.15.4-x86_64-linux.
    const [, name, version] = /^ {4}(\S+) \(([^-)]+)(?:-[^)]*)?\)$/.exec(line) ?? []
    if (!name) return unreadable(line.trim())
    if (section === 'PATH') return { local: name }
    return section === 'GIT' ? unreleased('RubyGems', name, remote) : released('RubyGems', name, version)
  })
}

const composerLock = z.object({ packages: z.array(z.unknown()), 'packages-dev': z.array(z.unknown()).nullish() })
const composerPackage = z.object({ name: z.string(), version: optionalText, dist: table.nullish() })

export function readComposer(text: string): Entry[] {
  const lock = composerLock.parse(JSON.parse(text))
  return each([...lock.packages, ...(lock['packages-dev'] ?? [])], composerPackage, ({ name, version, dist }) =>
    dist?.type === 'path' ? { local: name } : released('Packagist', name, version),
  )
}

const nugetPackage = z.object({ type: optionalText, resolved: optionalText })

export function readNuget(text: string): Entry[] {
  const { dependencies } = z.object({ dependencies: table }).parse(JSON.parse(text))
  return Object.values(dependencies).flatMap((framework) =>
    each(framework, nugetPackage, ({ type, resolved }, name) =>
      type === 'Project' ? { local: name } : released('NuGet', name, resolved),
    ),
  )
}

export function readGradle(text: string): Entry[] {
  return linesOf(text, /^\s*(#|empty=).*/).map((line) => {
    const [, name, version] = /^([^:\s]+:[^:\s]+):([^=:\s]+)(=|$)/.exec(line.trim()) ?? []
    return name ? released('Maven', name, version) : unreadable(line)
  })
}
