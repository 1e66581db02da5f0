import { styleText } from 'node:util'

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'

/**
 * @param {Parameters<typeof styleText>[0]} style
 * @param {string} text
 */
export const paint = (style, text) => (process.stderr.isTTY && !process.env.NO_COLOR ? styleText(style, text) : text)

/**
 * Progress goes to stderr, so that a command's own output can be piped.
 * @param {string} line
 */
export const say = (line) => void process.stderr.write(`${line}\n`)

/** @param {unknown} error */
export const report = (error) => say(`leasegate: ${error instanceof Error ? error.message : String(error)}`)

/**
 * Shows one piece of slow work: a spinner on a terminal, plain lines in a log.
 * @template T
 * @param {string} label
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function step(label, work) {
  const { stderr } = process
  const startedMs = Date.now()
  const elapsed = () => paint('dim', `${Math.round((Date.now() - startedMs) / 1000)} s`)
  if (!stderr.isTTY) {
    say(`${label}…`)
    return work()
  }
  let frame = 0
  const timer = setInterval(
    () => stderr.write(`\r\x1b[K${SPINNER[frame++ % SPINNER.length]} ${label} ${elapsed()}\r`),
    80,
  )
  const result = await work().finally(() => {
    clearInterval(timer)
    stderr.write('\r\x1b[K')
  })
  say(`${paint('green', '✓')} ${label} ${elapsed()}`)
  return result
}
