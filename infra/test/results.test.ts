import { expect, test } from 'vitest'
import { summarize } from '../test-results.js'

const passed = { name: 'one', status: 'passed' }

test('a skip is named, and fails the run only under CI', () => {
  const results = [passed, { name: 'needs Redis', status: 'skipped' }]
  expect(summarize(results, false)).toEqual({
    ok: true,
    lines: ['SKIPPED needs Redis', '1 passed, 0 failed, 1 skipped'],
  })
  expect(summarize(results, true).ok).toBe(false)
  expect(summarize([passed], true).ok).toBe(true)
})

test('one failure fails the run', () => {
  expect(summarize([passed, { name: 'two', status: 'failed' }], false).ok).toBe(false)
})
