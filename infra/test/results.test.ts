import { expect, test } from 'vitest'
import { summarize } from '../test-results.js'

const passed = { name: 'one', status: 'passed' }

test('a skip is named, and fails the run only under CI', () => {
  const results = [passed, { name: 'needs Redis', status: 'skipped' }]
  expect(summarize(results, {})).toEqual({
    ok: true,
    lines: ['SKIPPED needs Redis', '1 passed, 0 failed, 1 skipped'],
  })
  expect(summarize(results, { CI: 'true' }).ok).toBe(false)
  expect(summarize([passed], { CI: 'true' }).ok).toBe(true)
})

test('under CI, a test of the public data may be skipped only when there is none', () => {
  const results = [{ name: 'vectors (needs LEASEGATE_TEST_DATA)', status: 'skipped' }]
  expect(summarize(results, { CI: 'true' }).ok).toBe(true)
  expect(summarize(results, { CI: 'true', LEASEGATE_TEST_DATA: '/data' }).ok).toBe(false)
})

test('one failure fails the run', () => {
  expect(summarize([passed, { name: 'two', status: 'failed' }], {}).ok).toBe(false)
})
