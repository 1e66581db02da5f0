import { spawnSync } from 'node:child_process'
import { createWriteStream, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { fileURLToPath } from 'node:url'
import { ZipFile } from 'yazl'

export interface ScanOptions {
  /** The osv-scanner program. */
  osvScanner?: string
  components?: number
  advisories?: number
  /** One by default: at full size osv-scanner 2.2.2 takes minutes. */
  runs?: number
  seed?: number
}

export interface ScanFigures {
  wallMs: number
  cpuMs: number
  componentsPerSecond: number
}

export interface ScanComparison {
  components: number
  advisories: number
  findings: number
  leasegate: ScanFigures
  osvScanner: ScanFigures
}

interface Package {
  name: string
  version: string
}

const launcher = fileURLToPath(new URL('../../../apps/cli/bin/leasegate.cjs', import.meta.url))
const tomlOf = (packages: Package[]): string =>
  packages
    .map((p) => `[[package]]\nname = "${p.name}"\nversion = "${p.version}"\nsource = "registry+https://x.example"\n`)
    .join('\n')

const kinds = [
  {
    ecosystem: 'npm',
    file: 'package-lock.json',
    rangeType: 'SEMVER',
    write: (packages: Package[]) =>
      JSON.stringify({
        lockfileVersion: 3,
        packages: Object.fromEntries(packages.map(({ name, version }) => [`node_modules/${name}`, { version }])),
      }),
  },
  {
    ecosystem: 'PyPI',
    file: 'requirements.txt',
    rangeType: 'ECOSYSTEM',
    write: (packages: Package[]) => packages.map(({ name, version }) => `${name}==${version}\n`).join(''),
  },
  { ecosystem: 'crates.io', file: 'Cargo.lock', rangeType: 'SEMVER', write: tomlOf },
  {
    ecosystem: 'Maven',
    file: 'gradle.lockfile',
    rangeType: 'ECOSYSTEM',
    write: (packages: Package[]) =>
      packages.map(({ name, version }) => `${name}:${version}=runtimeClasspath\n`).join(''),
  },
]

/** Writes a project, and a database in osv-scanner's layout. One advisory in five names one of the components. */
export async function generateScanInput(
  folder: string,
  components: number,
  advisories: number,
  seed: number,
): Promise<void> {
  let state = seed
  const below = (limit: number): number => {
    state = (state * 48_271) % 2_147_483_647
    return state % limit
  }
  const version = (major: number): string => `${major}.${below(20)}.${below(10)}`
  const words = (count: number): string => Array.from({ length: count }, () => below(1e6).toString(36)).join(' ')
  const share = Math.ceil(components / kinds.length)
  mkdirSync(join(folder, 'project'), { recursive: true })

  for (const [k, { ecosystem, file, rangeType, write }] of kinds.entries()) {
    const nameOf = (n: number): string => `${ecosystem === 'Maven' ? 'com.example:' : ''}package-${n}`
    const packages = Array.from({ length: share }, (_, n) => ({ name: nameOf(n), version: version(below(8)) }))
    writeFileSync(join(folder, 'project', file), write(packages))
    const zip = new ZipFile()
    for (let n = k; n < advisories; n += kinds.length) {
      const major = below(6)
      const end = below(10) ? { fixed: version(major + 1) } : { last_affected: version(major + 1) }
      const record = {
        id: `BENCH-${n}`,
        modified: '2026-06-01T00:00:00Z',
        aliases: [`CVE-2026-${100_000 + n}`],
        summary: words(10),
        details: words(150),
        severity: [
          { type: 'CVSS_V3', score: `CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:${'HLN'[below(3)]}/A:${'HLN'[below(3)]}` },
        ],
        references: Array.from({ length: 5 }, () => ({ type: 'WEB', url: `https://advisories.example/${words(1)}` })),
        affected: [
          {
            package: { ecosystem, name: nameOf(below(share * 5)) },
            ranges: [{ type: rangeType, events: [{ introduced: below(3) ? version(major) : '0' }, end] }],
            versions: rangeType === 'SEMVER' ? [] : Array.from({ length: below(40) }, () => version(major)),
          },
        ],
      }
      zip.addBuffer(Buffer.from(JSON.stringify(record)), `${record.id}.json`)
    }
    zip.end()
    mkdirSync(join(folder, 'osv-scanner', ecosystem), { recursive: true })
    await pipeline(zip.outputStream, createWriteStream(join(folder, 'osv-scanner', ecosystem, 'all.zip')))
  }
}

/** The shell's `time` counts every thread of the child, which Node cannot. */
function timed(folder: string, command: string[]): { wallMs: number; cpuMs: number; output: string } {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" >output.json 2>errors.txt'
  const env = { ...process.env, LC_ALL: 'C', OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: folder }
  const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', ...command], {
    cwd: folder,
    env,
    encoding: 'utf8',
  })
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8')
  if (status !== 1)
    throw new Error(`${command.join(' ')} should report findings, but exited ${status}: ${read('errors.txt')}`)
  const [wall = 0, user = 0, system = 0] = stderr.split(' ').map(Number)
  return { wallMs: Math.round(wall * 1000), cpuMs: Math.round((user + system) * 1000), output: read('output.json') }
}

function ourFindings(output: string): string[] {
  const { findings } = JSON.parse(output) as { findings: (Package & { advisory: string; applicability: string })[] }
  return findings.map((f) => `${f.advisory} ${f.name} ${f.version} ${f.applicability}`).sort()
}

function theirFindings(output: string): string[] {
  const { results } = JSON.parse(output) as {
    results: { packages: { package: Package; vulnerabilities: { id: string }[] }[] }[]
  }
  return results
    .flatMap(({ packages }) => packages)
    .flatMap(({ package: p, vulnerabilities }) =>
      vulnerabilities.map(({ id }) => `${id} ${p.name} ${p.version} affected`),
    )
    .sort()
}

/** `leasegate scan` against osv-scanner, both offline on the same zips. Throws unless they report the same findings. */
export async function scanWorkload(options: ScanOptions = {}): Promise<ScanComparison> {
  const { osvScanner = 'osv-scanner', components = 10_000, advisories = 50_000, runs = 1, seed = 1 } = options
  const folder = mkdtempSync(join(tmpdir(), 'leasegate-scan-'))
  try {
    await generateScanInput(folder, components, advisories, seed)
    // The launcher bundles the command on first use.
    spawnSync(process.execPath, [launcher, 'scan', '--help'])
    const rounds = Array.from({ length: runs }, () => {
      const ours = timed(folder, [
        process.execPath,
        launcher,
        'scan',
        'project',
        '--advisories',
        'osv-scanner',
        '--json',
      ])
      const theirs = timed(folder, [
        osvScanner,
        'scan',
        'source',
        '--offline',
        '--no-resolve',
        '--format',
        'json',
        'project',
      ])
      const [found, expected] = [ourFindings(ours.output), theirFindings(theirs.output)]
      if (found.join() !== expected.join())
        throw new Error(`The findings differ: ${found.length} against osv-scanner's ${expected.length}`)
      return { ours, theirs, findings: found.length }
    })
    const figures = (side: 'ours' | 'theirs'): ScanFigures => {
      const median = (field: 'wallMs' | 'cpuMs'): number =>
        rounds.map((round) => round[side][field]).sort((a, b) => a - b)[runs >> 1] ?? Number.NaN
      const wallMs = median('wallMs')
      return { wallMs, cpuMs: median('cpuMs'), componentsPerSecond: Math.round((components * 1000) / wallMs) }
    }
    return {
      components,
      advisories,
      findings: rounds[0]?.findings ?? 0,
      leasegate: figures('ours'),
      osvScanner: figures('theirs'),
    }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
