/** @typedef {{ name: string, status: 'passed' | 'failed' | 'skipped' }} Result */

/**
 * @param {{ testResults: { assertionResults: { fullName: string, status: string }[] }[] }} report
 * @returns {Result[]}
 */
export const fromVitest = ({ testResults }) =>
  testResults
    .flatMap((file) => file.assertionResults)
    .map(({ fullName, status }) => ({
      name: fullName,
      status: status === 'passed' || status === 'failed' ? status : 'skipped',
    }))

/** @typedef {{ suites?: Suite[], specs?: { title: string, tests: { status: string }[] }[] }} Suite */

/** @type {Record<string, Result['status']>} */
const PLAYWRIGHT_STATUS = { expected: 'passed', skipped: 'skipped' }

/**
 * @param {Suite} suite
 * @returns {Result[]}
 */
export const fromPlaywright = ({ suites = [], specs = [] }) => [
  ...specs.flatMap(({ title, tests }) =>
    tests.map(({ status }) => ({ name: title, status: PLAYWRIGHT_STATUS[status] ?? 'failed' })),
  ),
  ...suites.flatMap(fromPlaywright),
]

/**
 * Under CI a skip fails the run, but for a test of the public data when there is none: nothing can install that.
 * @param {Result[]} results
 * @param {NodeJS.ProcessEnv} env
 */
export function summarize(results, { CI, LEASEGATE_TEST_DATA }) {
  /** @param {Result['status']} status */
  const count = (status) => results.filter((result) => result.status === status).length
  const lines = results
    .filter(({ status }) => status !== 'passed')
    .map(({ name, status }) => `${status.toUpperCase()} ${name}`)
  /** @param {Result} result */
  const lacksData = ({ name }) => !LEASEGATE_TEST_DATA && name.includes('LEASEGATE_TEST_DATA')
  const hasFailingSkip = Boolean(CI) && results.some((result) => result.status === 'skipped' && !lacksData(result))
  if (hasFailingSkip) lines.push('Under CI a skipped test fails the run.')
  lines.push(`${count('passed')} passed, ${count('failed')} failed, ${count('skipped')} skipped`)
  return { lines, ok: count('failed') === 0 && !hasFailingSkip }
}
