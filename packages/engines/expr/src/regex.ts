import { LRUCache } from 'lru-cache'
import { RE2JS } from 're2js'

const MAX_PATTERN_LENGTH = 1000
const MAX_PROGRAM_SIZE = 5000

export interface Regex {
  /** The number of instructions. Matching takes at most this many steps for each character. */
  readonly size: number
  /** Whether the pattern occurs anywhere in the text. */
  test(text: string): boolean
}

const compiled = new LRUCache<string, Regex>({ max: 2000, maxSize: 500_000, sizeCalculation: ({ size }) => size })

/** Compiles a user's pattern for RE2, which never backtracks. Throws an error that says what is wrong with it. */
export function compileRegex(pattern: string): Regex {
  const known = compiled.get(pattern)
  if (known) return known
  if (pattern.length > MAX_PATTERN_LENGTH) throw new Error(`a pattern can have ${MAX_PATTERN_LENGTH} characters`)
  const program = RE2JS.compile(pattern)
  const size = program.programSize()
  if (size > MAX_PROGRAM_SIZE) throw new Error('the pattern repeats too much')
  const regex: Regex = { size, test: (text) => program.test(text) }
  compiled.set(pattern, regex)
  return regex
}

/** The steps that a meter charges for compiling, cached or not. */
export const compileSteps = (regex: Regex): number => 30 * regex.size

/** The steps that a meter charges for one match. */
export const matchSteps = (regex: Regex, text: string): number => 1 + (regex.size * text.length) / 32
