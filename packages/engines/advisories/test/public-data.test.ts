import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { assess, compareVersions, cvssScore, readInventory } from '../src/index.ts'
import { data, hasData, readFile } from './support.ts'

const filesIn = (folder, prefix = '') =>
  readdirSync(join(data, folder))
    .filter((name) => name.startsWith(prefix))
    .map((name) => join(data, folder, name))
const jsonLines = (path) =>
  gunzipSync(readFileSync(join(data, path)))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

describe.skipIf(!hasData)('public data (needs LEASEGATE_TEST_DATA)', async () => {
  const records = hasData ? (await Promise.all(filesIn('advisories').map(readFile))).flat() : []
  const advisories = records.map(({ advisory }) => advisory)

  test.each([
    ['npm', 'semver'],
    ['Go', 'semver'],
    ['crates.io', 'semver'],
    ...['PyPI', 'Maven', 'RubyGems', 'NuGet', 'Packagist', 'Debian', 'Alpine'].map((name) => [
      name,
      name.toLowerCase(),
    ]),
  ])('every %s ordering holds, both ways', (ecosystem, prefix) => {
    const cases = filesIn('versions', prefix).flatMap((file) =>
      readFileSync(file, 'utf8').match(/^[^#\s]\S* [<=>] \S+/gm),
    )
    const wrong = cases.filter((line) => {
      const [a, sign, b] = line.split(' ')
      return (
        '<=>'[compareVersions(ecosystem, a, b) + 1] !== sign || '>=<'[compareVersions(ecosystem, b, a) + 1] !== sign
      )
    })
    expect(cases.length).toBeGreaterThan(30)
    expect(wrong).toEqual([])
  })

  test('every record is read', () => {
    expect(records.filter(({ problem }) => problem)).toEqual([])
    expect(records).toHaveLength(1623)
  })

  test('CVSS scores equal the published ones, but for 23 of 458', () => {
    const scored = jsonLines('advisories-not-osv/npm-nswg.jsonl.gz').filter((r) => r.cvss_vector?.startsWith('CVSS:3'))
    const different = scored.filter((r) => cvssScore(r.cvss_vector) !== r.cvss_score)
    // Some published scores contradict their own vector, such as 9.3 for a loss of availability alone.
    expect([scored.length, different.length]).toEqual([458, 23])
  })

  // The components, and the records that affect them, are those that osv-scanner 2.2.2 finds offline. It also lists a project's own packages.
  test.each([
    ['lockfiles/cargo/Cargo.lock', 236, 3],
    ['lockfiles/composer/composer.lock', 201, 2],
    ['lockfiles/gem/Gemfile.lock', 229, 0],
    ['lockfiles/npm-santatracker/package-lock.json', 613, 65],
    ['lockfiles/npm-v1/package-lock.json', 571, 38],
    ['lockfiles/npm-v2/package-lock.json', 133, 6],
    ['lockfiles/npm-v3/package-lock.json', 648, 17],
    ['lockfiles/nuget/packages.lock.json', 34, 0],
    ['lockfiles/pnpm-v5/pnpm-lock.yaml', 318, 16],
    ['lockfiles/pnpm-v9/pnpm-lock.yaml', 461, 3],
    ['lockfiles/poetry-2/poetry.lock', 48, 0],
    ['lockfiles/requirements-freeze/requirements.txt', 113, 5],
    ['lockfiles/requirements-hashes/requirements.txt', 44, 0],
    ['lockfiles/uv/uv.lock', 62, 0],
    ['lockfiles/yarn-berry-6/yarn.lock', 358, 11],
    ['lockfiles/yarn-berry-8/yarn.lock', 857, 10],
    ['lockfiles/yarn-v1/yarn.lock', 1678, 45],
    ['sboms/alpine.cdx.xml', 14, 0],
    ['sboms/application.cdx.json', 88, 0],
    ['sboms/example11.spdx.json', 4, 0],
    ['sboms/laravel-1.4.cdx.json', 62, 0],
    ['sboms/laravel-1.4.cdx.xml', 62, 0],
    ['sboms/proton-bridge.cdx.json', 201, 5],
    ['sboms/quarkus-2.2.spdx.json', 880, 19],
    ['sboms/spring-1.5.cdx.json', 88, 27],
    ['sboms/trustify-1492.spdx.json', 0, 0],
  ])('%s has %i packages and %i matches', (path, count, matches) => {
    const packages = readInventory(path, readFileSync(join(data, path))).inventory.components.filter((c) => c.ecosystem)
    const evidence = packages.flatMap((c) => assess(c, advisories, { now: new Date() })).flatMap((f) => f.evidence)
    expect([packages.length, evidence.filter((e) => e.applicability === 'affected').length]).toEqual([count, matches])
  })
})
