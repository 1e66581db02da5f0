import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { readInventory } from '../src/index.ts'
import { formats } from '../src/inventory/formats.ts'

const fixture = (path) => readFileSync(new URL(`fixtures/${path}`, import.meta.url), 'utf8')
const read = (path, text = fixture(path)) => readInventory(path, Buffer.from(text))
const brief = ({ inventory: { components, unmatched, local } }) =>
  [
    ...components.map((c) => `${c.ecosystem} ${c.name} ${c.version}`),
    ...unmatched.map(() => 'unmatched'),
    ...local.map(() => 'local'),
  ].join(', ')

const npm = 'npm @acme/ui 2.0.0, npm fork null, npm parser 1.2.0, npm parser 1.10.0, local'
const declared = 'PyPI parser 1.10, npm @acme/ui 2.0.0, null Okta null'
const expected = {
  'npm-1/package-lock.json': npm,
  'npm-3/package-lock.json': npm,
  'pnpm-5/pnpm-lock.yaml': npm,
  'pnpm-9/pnpm-lock.yaml': npm,
  'yarn-1/yarn.lock': npm,
  'yarn-berry/yarn.lock': npm,
  'poetry.lock': 'PyPI Parser 1.10, PyPI fork null',
  'uv.lock': 'PyPI parser 1.10, local',
  'Pipfile.lock': 'PyPI parser 1.10, PyPI fork null',
  'requirements.txt':
    'PyPI Parser 1.10, PyPI loose null, PyPI series null, PyPI fork null, unmatched, unmatched, local',
  'Cargo.lock': 'crates.io parser 1.10.0, crates.io fork null, local',
  'go.mod': 'Go example.com/parser 1.10.0, Go example.com/new 2.0.0+incompatible, Go stdlib 1.22.3, local',
  'Gemfile.lock': 'RubyGems fork null, RubyGems parser 1.10.0',
  'composer.lock': 'Packagist acme/parser v1.10.0, Packagist acme/fork dev-main, unmatched',
  'packages.lock.json': 'NuGet Acme.Parser 1.10.0, local',
  'packages.config': 'NuGet Acme.Parser 1.10',
  'gradle.lockfile': 'Maven com.acme:parser 1.10',
  'verification-metadata.xml': 'Maven com.acme:parser 1.10',
  'bom.json': 'npm JSONStream 1.10.0, Debian libssl3 3.0.11-1, unmatched, unmatched',
  'bom.xml': 'Maven com.acme:parser 1.10, Alpine musl 1.2.3-r4',
  'shop.spdx.json': 'npm @acme/ui 2.0.0, unmatched',
  'leasegate-inventory.yaml': declared,
  'leasegate-inventory.csv': declared,
}

test('every format has a fixture', () => {
  expect(new Set(Object.keys(expected).map((path) => read(path).format))).toEqual(
    new Set(formats.map(({ name }) => name)),
  )
})

describe.each(Object.entries(expected))('%s', (path, contents) => {
  test('is read', () => expect(brief(read(path))).toBe(contents))

  test('reads the same from Windows, and under another name', () => {
    const windows = `\uFEFF${fixture(path).replaceAll('\n', '\r\n')}`
    expect(read(path, windows)).toEqual(read(path))
    expect(read(path, Buffer.from(windows, 'utf16le'))).toEqual(read(path))
    expect(read(`upload.${path.split('.').at(-1)}`, windows)).toEqual(read(path))
  })

  test('is never taken for empty when it holds an error page', () => {
    const result = read(path, '<html><body>404 Not Found</body></html>')
    expect(!result.ok || result.inventory.unmatched.length > 0).toBe(true)
  })
})

test('a spreadsheet export with a title, semicolons and empty rows is read', () => {
  const text =
    'Software list;;\n;;\nPackage Name;VERSION;Ecosystem\nparser;="1.10";pip\n;;\n @acme/ui ;2.0.0;NPM\nOkta;n/a;\n'
  expect(brief(read('list.csv', text))).toBe(declared)
})

test('a version typed into the name column is unmatched', () => {
  expect(brief(read('a.csv', 'ecosystem,name\nnpm,parser@1.2.0\nnpm,parser'))).toBe('npm parser null, unmatched')
})

test('the system, source package and release are kept; credentials are not', () => {
  expect(read('leasegate-inventory.yaml').inventory).toMatchObject({
    updatedAt: new Date('2027-01-01'),
    exposure: 'internet',
  })
  expect(read('bom.json').inventory.components[1]).toMatchObject({ release: '12', source: { name: 'openssl' } })
  expect(read('npm-3/package-lock.json').inventory.components[1].declared).toBe(
    'git+https://git.example/fork.git#0a1b2c3',
  )
})

test.each([
  ['a.yaml', 'updatedAt: 01/02/2027', /updatedAt: Write the date as/],
  ['a.yaml', 'updated: 2027-01-01', /"updated"/],
  ['a.csv', 'a,b\n1,2', /No header row/],
  ['a.csv', 'ecosystem,name,version', /lists no components/],
  ['yarn.lock', '<<<<<<< HEAD\n', /merge conflict/],
  ['bom.xml', '<bom><components>', /Line 1/],
  ['bom.xml', '<!DOCTYPE bom [<!ENTITY a "b">]><bom/>', /entities/],
  ['notes.md', 'Hello', /Not a known format/],
])('%s holding %j is refused with the cause', (path, text, cause) => {
  expect(read(path, text).error).toMatch(cause)
})

test('YAML that is huge is refused, and aliases that multiply are not expanded', () => {
  expect(read('pnpm-lock.yaml', '- a\n'.repeat(600_000)).error).toContain('more than a million')
  const levels = Array.from({ length: 45 }, (_, n) => `- &a${n + 1} [*a${n}, *a${n}]\n`).join('')
  expect(read('leasegate-inventory.yaml', `- &a0 [x]\n${levels}`).inventory.unmatched).toHaveLength(46)
})
