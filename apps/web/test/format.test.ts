import { expect, test } from 'vitest'
import { formatCost } from '../src/ui/format.ts'

test.each([
  [undefined, '12,000'],
  ['USD', '$120.00'],
  ['JPY', '¥12,000'],
  ['KWD', 'KWD\u00a012.000'],
])('a cost of 12000 in %s reads %s', (currency, shown) => {
  expect(formatCost(12_000, currency)).toBe(shown)
})
