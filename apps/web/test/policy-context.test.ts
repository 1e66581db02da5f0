import { expect, test } from 'vitest'
import { contextAt } from '../src/features/policy/editor/context-at.ts'

const rules = 'version: 1\nrules:\n  - id: a\n    operation: mail\n'

test.each([
  ['version: 1\n', [], undefined, undefined],
  [`${rules}    `, ['rules'], undefined, 'mail'],
  [`${rules}  - `, ['rules'], undefined, undefined],
  [`${rules}    when: size(a, b) > 1 && `, ['rules'], 'when', 'mail'],
  [`${rules}    approval:\n      count: 2\n      `, ['rules', 'approval'], undefined, 'mail'],
  [`${rules}    approval: { exclude: [owner, `, ['rules', 'approval'], 'exclude', 'mail'],
  [`${rules}  - { id: b, operation: [x, y], decision: `, ['rules'], 'decision', '[x, y]'],
  [`${rules}  - { id: b, approval: { count: 1 }, `, ['rules'], undefined, undefined],
  ['rules:\n- id: a\n  ', ['rules'], undefined, undefined],
  ['operations:\n  pay.out: { effect: write, cost: ', ['operations', 'pay.out'], 'cost', 'pay.out'],
])('the end of %j', (text, parents, key, operation) => {
  expect(contextAt(text)).toEqual({ parents, key, operation })
})
