import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyPlan, scale } from '../src/repair.ts'

const runs = { seed: 8, numRuns: 300 }
const space = fc.constantFrom('', ' ', '\r\n', '\t ')
/** JSON that a round trip through doubles, or through a serializer, would change. */
const fragile = fc.oneof(
  fc.bigInt({ min: -(10n ** 40n), max: 10n ** 40n }).map(String),
  fc.constantFrom(
    '1.0',
    '1E3',
    '-0',
    '0.10000000000000000001',
    '"\\u00e9\\/"',
    '"a\\\\"',
    '"},\\"old\\":"',
    '{ "old" : [ ] }',
  ),
  fc.json({ maxDepth: 3 }),
)

test('a rename changes the key and no other byte', async () => {
  await fc.assert(
    fc.property(fragile, fragile, fragile, space, (before, value, after, gap) => {
      const text = (key: string) => `${gap}{"a":${before},${gap}"${key}"${gap}:${gap}${value}${gap},"z":${after}}${gap}`
      expect(applyPlan(text('old'), [{ type: 'rename', from: '/old', path: '/new' }])).toBe(text('new'))
    }),
    runs,
  )
})

test('a move within list items carries the exact bytes of the value', async () => {
  await fc.assert(
    fc.property(fc.array(fc.tuple(fragile, fragile), { maxLength: 4 }), (items) => {
      const before = `[${items.map(([kept, value]) => `{"old":${value},"k":${kept}}`)}]`
      const after = `[${items.map(([kept, value]) => `{"k":${kept},"a":{"b":${value}}}`)}]`
      expect(applyPlan(before, [{ type: 'rename', from: '/*/old', path: '/*/a/b' }])).toBe(after)
    }),
    runs,
  )
})

test('value rules change their values and no other byte', async () => {
  await fc.assert(
    fc.property(fragile, fc.bigInt({ min: 1n, max: 10n ** 30n }), space, (other, amount, gap) => {
      const text = (n: unknown, s: string, e: string) => `{"n":${gap}${n},"x":${other},"s":${s}${gap},"e":[${e},"k"]}`
      const repaired = applyPlan(text(amount, '"PAID"', '""'), [
        { type: 'scale', path: '/n', power: 2 },
        { type: 'map', path: '/s', values: [{ from: 'PAID', to: 'paid' }] },
        { type: 'emptyToNull', path: '/e/*' },
      ])
      expect(repaired).toBe(text(amount * 100n, '"paid"', 'null'))
    }),
    runs,
  )
})

test('scaling there and back is exact', async () => {
  await fc.assert(
    fc.property(
      fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n }),
      fc.integer({ min: -18, max: 18 }),
      (value, power) => {
        expect(scale(scale(String(value), power), -power)).toBe(String(value))
      },
    ),
    runs,
  )
  expect([scale('19.99', 2), scale('1.005', 2), scale('5', -3), scale('1.5e3', -2)]).toEqual([
    '1999',
    '100.5',
    '0.005',
    '15',
  ])
})

test('a field moves out of its wrapper, and into one', () => {
  expect(applyPlan('{"a":{"value":1}}', [{ type: 'rename', from: '/a/value', path: '/a' }])).toBe('{"a":1}')
  expect(applyPlan('{"a":1}', [{ type: 'rename', from: '/a', path: '/a/value' }])).toBe('{"a":{"value":1}}')
})

test.for([
  ['{"old":1,"new":2}', 'both names'],
  ['{"old":1,"old":2}', 'repeated'],
  ['{"old":"ten"}', 'not a decimal'],
])('the plan is refused for %s', ([text, cause]) => {
  const plan = [
    { type: 'rename', from: '/old', path: '/new' },
    { type: 'scale', path: '/new', power: 2 },
  ] as const
  expect(() => applyPlan(text as string, plan)).toThrow(cause)
})
