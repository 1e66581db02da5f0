import { spawnSync } from 'node:child_process'
import { createWriteStream, mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { fileURLToPath } from 'node:url'
import { ZipFile } from 'yazl'
import { fromConda } from '../programs.ts'
import { seeded } from '../random.ts'
import { figure, type Row } from '../report.ts'

const COMPONENTS = 10_000
const ADVISORIES = 50_000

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
async function generateScanInput(folder: string, components: number, advisories: number, seed: number): Promise<void> {
  const below = seeded(seed)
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

function timed(folder: string, [program = '', ...args]: string[]): { wallMs: number; output: string } {
  const env = { ...process.env, OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: folder }
  const startedAt = performance.now()
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: folder,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  })
  if (status !== 1) throw new Error(`${program} should report findings, but exited ${status}: ${stderr}`)
  return { wallMs: performance.now() - startedAt, output: stdout }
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

/** `leasegate scan` against osv-scanner, both offline on the same zips. One run, since osv-scanner's takes minutes. */
export default async function scan(): Promise<Row[]> {
  const osvScanner = await fromConda('osv-scanner')
  using folder = mkdtempDisposableSync(join(tmpdir(), 'leasegate-scan-'))
  await generateScanInput(folder.path, COMPONENTS, ADVISORIES, 1)
  const ours = timed(folder.path, [
    process.execPath,
    launcher,
    ...'scan project --advisories osv-scanner --json'.split(' '),
  ])
  const theirs = timed(folder.path, [
    osvScanner,
    ...'scan source --offline --no-resolve --format json project'.split(' '),
  ])
  const [found, expected] = [ourFindings(ours.output), theirFindings(theirs.output)]
  if (found.join() !== expected.join())
    throw new Error(`The findings differ: ${found.length} against osv-scanner's ${expected.length}`)
  return [
    {
      work: `Scan of ${figure(COMPONENTS)} components against ${figure(ADVISORIES)} advisories`,
      ours: figure(ours.wallMs / 1000, ' s'),
      peer: `osv-scanner ${figure(theirs.wallMs / 1000, ' s')}`,
      ratio: ours.wallMs / theirs.wallMs,
      atMost: 0.5,
    },
  ]
}
