import { expect, test } from 'vitest'
import { readYaml } from '../src/index.ts'

const bomb = Array.from({ length: 12 }, (_, i) => `a${i}: &a${i} [${Array(9).fill(i ? `*a${i - 1}` : 'x')}]`).join('\n')

test.each([
  ['an alias bomb', bomb, /aliases expand too far/, 1],
  ['a large text repeated by alias', `a: &a ${'x'.repeat(500_000)}\nb: [${Array(20).fill('*a')}]`, /expand too far/, 1],
  [
    'a mapping merged again and again',
    `a: &a {${Array.from({ length: 500 }, (_, i) => `k${i}: 1`)}}\nb: [${Array(900).fill('{<<: *a}')}]`,
    /expand too far/,
    1,
  ],
  ['nothing but small values', `[${'1,'.repeat(200_000)}]`, /too many keys and values/, 1],
  ['an alias inside itself', 'a: &a [*a]', /nested too deeply/, 1],
  ['deep nesting', `${'['.repeat(20_000)}${']'.repeat(20_000)}`, /nested too deeply/, 1],
  ['more than 1 MiB', `a: ${'x'.repeat(2 ** 20)}`, /larger than 1 MiB/, 1],
  ['a repeated key', 'a: 1\nb: 2\na: 3', /"a" appears twice/, 3],
  ['a second document', 'a: 1\n---\nb: 2', /one document/, 2],
  ['a Markdown fence', '```yaml\na: 1\n```', /Markdown fence/, 1],
  ['a no-break space', 'a:\u00A01\nb: 2', /no-break space/, 1],
  ['tabs', 'a:\n\tb: 1', /spaces, not tabs/, 2],
  ['a bare star', 'a: 1\nb: *', /in quotes/, 2],
  ['a negation read as a tag', 'a: 1\nwhen: !has(args.x) && b', /reads "!" as a tag/, 2],
  ['a spaced negation', 'a: 1\nwhen: ! has(args.x)', /reads "!" as a tag/, 2],
])('refuses %s', (_, text, message, line) => {
  expect(readYaml(text).problems[0]).toMatchObject({ message: expect.stringMatching(message), line })
})

test('reads aliases, merges, a byte-order mark and CRLF', () => {
  expect(readYaml('\uFEFFa: &a { x: 1 }\r\nb: { <<: *a, y: 2 }\r\n').value).toEqual({ a: { x: 1 }, b: { x: 1, y: 2 } })
})

test('a lone CR ends a comment', () => {
  expect(readYaml('a: 1 # note\rb: 2').value).toEqual({ a: 1, b: 2 })
})

test('locates keys, values and places inside folded strings', () => {
  const source = readYaml("list:\n  - when: >\n      a &&\n      bad\n  - when: 'x ''y'' bad'\n")
  expect(source.locate(['list', 0, 'when'], 'key')).toEqual({ line: 2, column: 5 })
  expect(source.locate(['list', 0, 'when'], 5)).toEqual({ line: 4, column: 7 })
  expect(source.locate(['list', 1, 'when'], 6)).toEqual({ line: 5, column: 20 })
  expect(source.locate(['list', 1, 'absent'])).toEqual({ line: 5, column: 5 })
})
