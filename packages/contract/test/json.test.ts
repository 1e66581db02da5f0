import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseStrictJson } from '../src/index.ts'

test.each([
  ['{"a":1,"a":2}', /duplicate key: "a"/],
  ['{"x":[{"a":1,"b":{"a":1},"\\u0061":2}]}', /duplicate key: "a"/],
  ['{"a":"\\ud800"}', /lone surrogate/],
  ['{"\\udc00":1}', /lone surrogate/],
  ['[9007199254740993]', /9007199254740993 is too large/],
  ['[-9007199254740993.0]', /too large/],
  ['[1e400]', /too large/],
  ['['.repeat(65) + ']'.repeat(65), /deeper than 64/],
  ['{"a":', /not JSON/],
  ['{"a', /not JSON/],
])('%s is refused', (source, cause) => {
  expect(() => parseStrictJson(source)).toThrow(cause)
})

test.each([
  '{"a":{"a":1},"b":[{"a":1},{"a":2}],"c":"\\"a\\":"}',
  '["\\ud83d\\ude00","\\u0000","\\\\"]',
  '[9007199254740992,1152921504606846976,1E30,333333333.33333329]',
  '{"__proto__":{"constructor":1}}',
  '['.repeat(64) + ']'.repeat(64),
])('%s reads as JSON.parse reads it', (source) => {
  expect(JSON.stringify(parseStrictJson(source))).toBe(JSON.stringify(JSON.parse(source)))
})

test('whatever JSON.stringify writes is accepted', async () => {
  const accepted = (value) => expect(parseStrictJson(JSON.stringify(value))).toEqual(JSON.parse(JSON.stringify(value)))
  await fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 5 }), (value) => void accepted(value)),
    { seed: 1, numRuns: 500 },
  )
})
