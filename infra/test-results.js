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
 * @param {Result[]} results
 * @param {boolean} skipsFail
 */
export function summarize(results, skipsFail) {
  /** @param {Result['status']} status */
  const count = (status) => results.filter((result) => result.status === status).length
  const lines = results
    .filter(({ status }) => status !== 'passed')
    .map(({ name, status }) => `${status.toUpperCase()} ${name}`)
  const hasFailingSkip = skipsFail && count('skipped') > 0
  if (hasFailingSkip) lines.push('Under CI a skipped test fails the run.')
  lines.push(`${count('passed')} passed, ${count('failed')} failed, ${count('skipped')} skipped`)
  return { lines, ok: count('failed') === 0 && !hasFailingSkip }
}
