import { revealHidden } from '@leasegate/contract/hidden-characters'
import { expect, test } from 'vitest'
import { formatRelative } from '../src/ui/format.ts'

const shown = (text, multiline) =>
  revealHidden(text, multiline)
    .map((run) => (run.hidden ? `[${run.text}]` : run.text))
    .join('')

test.each([
  ['orders/\u202e17', 'orders/[U+202E]17'],
  ['a\u200b\u2066b', 'a[U+200B U+2066]b'],
  ['pay\u{e0041}', 'pay[U+E0041]'],
  ['a\u0000\u00a0\u3164', 'a[U+0000 U+00A0 U+3164]'],
  ['one\ntwo', 'one[U+000A]two'],
])('what a reader cannot see in %j is spelled out', (text, expected) => {
  expect(shown(text)).toBe(expected)
})

test('ordinary text in any script is left alone, and so are line breaks where they are expected', () => {
  expect(shown('Grüße, 世界 שלום 🙂')).toBe('Grüße, 世界 שלום 🙂')
  expect(shown('one\n\ttwo\rthree', true)).toBe('one\n\ttwo[U+000D]three')
})

test('a relative time never promises more time than is left', () => {
  expect(formatRelative(119_000, 0)).toBe('in 1m')
  expect(formatRelative(0, 7_200_000)).toBe('2h ago')
  expect(formatRelative(0, 3000)).toBe('just now')
})
