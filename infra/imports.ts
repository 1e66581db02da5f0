import { globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** A package imports from its own layer or a later one. */
const LAYERS = [
  'apps/*',
  'packages/features/*',
  'packages/ledger',
  'packages/platform/*',
  'packages/clients/*',
  'packages/engines/*',
  'packages/contract',
]

const IO_MODULE = /^(node:(fs|net|tls|https?|http2|dgram|dns|child_process)|pg|undici|ioredis)(\/|$)/
const SPECIFIER = /(?:^(?:import|export|\})[^'\n]* from |^import |\b(?:import|require)\()'([^']+)'/gm

interface Package {
  readonly name: string
  readonly folder: string
  readonly layer: number
}

/** Every import in a package's `src` that breaks the layout. Tests may import anything. */
export function checkImports(root: string): string[] {
  const read = (path: string) => readFileSync(join(root, path), 'utf8')
  const packages: Package[] = LAYERS.flatMap((pattern, layer) =>
    globSync(`${pattern}/package.json`, { cwd: root }).map((path) => ({
      name: JSON.parse(read(path)).name,
      folder: dirname(path),
      layer,
    })),
  )
  const problems: string[] = []
  const uses = new Map(packages.map((one) => [one, new Set<Package>()]))

  for (const from of packages) {
    for (const file of globSync(`${from.folder}/src/**/*.{ts,tsx}`, { cwd: root })) {
      for (const [, specifier = ''] of read(file).matchAll(SPECIFIER)) {
        const isRelative = specifier.startsWith('.')
        const target = `${isRelative ? join(dirname(file), specifier) : specifier}/`
        const to = packages.find(({ name, folder }) => target.startsWith(`${isRelative ? folder : name}/`))
        if (to && to !== from) uses.get(from)?.add(to)
        const problem = to === from ? undefined : judge(from, to, specifier)
        if (problem) problems.push(`${file} imports ${specifier}: ${problem}`)
      }
    }
  }
  return [...problems, ...findCycle(uses)]
}

function judge(from: Package, to: Package | undefined, specifier: string): string | undefined {
  if (from.folder.startsWith('packages/engines/') && IO_MODULE.test(specifier)) return 'engines do no I/O'
  if (!to) return undefined
  if (to.layer === 0) return 'nothing imports an app'
  if (to.layer < from.layer) return `${to.folder} is above ${from.folder}`
  return specifier.startsWith('.') ? `use the name ${to.name}` : undefined
}

function findCycle(uses: Map<Package, Set<Package>>): string[] {
  const cleared = new Set<Package>()
  const visit = (path: Package[], next: Iterable<Package>): string[] => {
    for (const one of next) {
      if (path.includes(one))
        return [`cycle: ${[...path.slice(path.indexOf(one)), one].map(({ name }) => name).join(' > ')}`]
      const cycle = cleared.has(one) ? [] : visit([...path, one], uses.get(one) ?? [])
      if (cycle.length > 0) return cycle
      cleared.add(one)
    }
    return []
  }
  return visit([], uses.keys())
}

if (import.meta.main) {
  const problems = checkImports(process.cwd())
  console.log(problems.join('\n') || 'Imports run down the layout.')
  process.exitCode = problems.length > 0 ? 1 : 0
}
