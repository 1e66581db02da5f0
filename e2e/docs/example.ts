import { onPath } from '../../apps/cli/bootstrap/run.js'
import { PYTHONS, type Reader } from './reader.ts'

export interface Example {
  readonly page: string
  /** An excerpt of each block that it runs, found in no other block of the page. */
  readonly blocks: string[]
  readonly needs?: { name: string; isMet: boolean }
  /** Gets the blocks' text, in the order of `blocks`. */
  run(reader: Reader, ...codes: string[]): Promise<void>
}

export const python = { name: 'the Python environments', isMet: Object.values(PYTHONS).every(Boolean) }
export const sandbox = { name: 'bubblewrap', isMet: onPath('bwrap').length > 0 }

/** Puts real values where a block has placeholders. A placeholder that has gone is an error, lest the block call out. */
export function fill(code: string, values: Record<string, string>): string {
  return Object.entries(values).reduce((filled, [placeholder, value]) => {
    if (!filled.includes(placeholder)) throw new Error(`The block no longer holds ${placeholder}:\n${code}`)
    return filled.replaceAll(placeholder, () => value)
  }, code)
}
