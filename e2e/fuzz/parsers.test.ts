import { globSync, readFileSync, statSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { Problem, parseStrictJson } from '@leasegate/contract'
import { templates } from '@leasegate/studio/templates'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  compareVersions,
  ecosystemNames,
  fromPurl,
  readInventory,
} from '../../packages/engines/advisories/src/index.ts'
import { compileSchema, createLanguage, Meter } from '../../packages/engines/expr/src/index.ts'
import { checkPolicy } from '../../packages/engines/policy/src/index.ts'
import { anything, damaged, RUNS, SEED } from './generate.ts'

const forDamaged = (sample, check, numRuns = RUNS * 10) =>
  fc.assert(
    fc.property(damaged(Buffer.from(sample)), (bytes) => void check(bytes.toString(), bytes)),
    { seed: SEED, numRuns },
  )

test('damaged JSON is read as JSON.parse reads it, or is refused with a problem', async () => {
  await forDamaged('{"a":[1,-2.5e3,{"b":"c\\"\\u00e9\\\\"}],"d":null,"e":9007199254740991}', (text) => {
    try {
      expect(parseStrictJson(text)).toEqual(JSON.parse(text))
    } catch (error) {
      expect(error).toBeInstanceOf(Problem)
    }
  })
})

test.for(Object.values(templates).map((template, index) => [index, template.source]))(
  'damaged starter policy %i compiles, or is refused with a reason',
  async ([, source]) => {
    expect(checkPolicy(source).ok).toBe(true)
    await forDamaged(
      source,
      (text) => {
        const result = checkPolicy(text)
        if (!result.ok) expect(result.errors.length + result.tests.length).toBeGreaterThan(0)
      },
      RUNS,
    )
  },
)

test('a damaged expression, pattern or schema is refused or evaluated, and never throws', async () => {
  const language = createLanguage({ args: 'dyn' })
  const source =
    'args.to.all(x, x.matches("^[a-z]+@b$")) && {"k": [1, 2u, 3.0]}.k[args.n] > size(args.to) ? has(args.n) : duration("1h") > duration(args.d)'
  await forDamaged(source, (text) =>
    language.compile(text).evaluate?.({ args: { to: ['a@b'], n: 1, d: '2s' } }, new Meter()),
  )
  const keyword = fc.constantFrom(
    'type',
    'properties',
    'items',
    'required',
    'enum',
    'pattern',
    '$ref',
    'anyOf',
    'not',
    'minimum',
    'format',
  )
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(keyword, fc.oneof({ maxDepth: 3 }, anything, tie('schema')), { maxKeys: 3 }),
  }))
  await fc.assert(
    fc.property(schema, anything, (written, value) => void compileSchema(written).check?.(value, 'args', new Meter())),
    { seed: SEED, numRuns: RUNS * 10 },
  )
})

const fixtures = join(import.meta.dirname, '../../packages/engines/advisories/test/fixtures')
const inventories = globSync(`${fixtures}/**`).filter((path) => statSync(path).isFile())

test.for(inventories.map((path) => relative(fixtures, path)))(
  'a damaged %s is read, or is refused with a reason',
  async (name) => {
    await forDamaged(
      readFileSync(join(fixtures, name)),
      (_, bytes) => {
        const result = readInventory(basename(name), bytes)
        if (!result.ok) expect(result.error).not.toMatch(/^$|Cannot read prop|is not (a function|iterable)/)
      },
      RUNS,
    )
  },
)

test('damaged versions and package URLs never throw', async () => {
  for (const ecosystem of ecosystemNames)
    await forDamaged('1:1.2.3-rc.1+b5~x', (text) => compareVersions(ecosystem, text, '1.2.3'), RUNS)
  await forDamaged('pkg:maven/org.example/lib@1.2.3?type=jar#a/b', (text) => fromPurl(text))
})
