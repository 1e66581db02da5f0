import { MAX_NESTING } from '@leasegate/contract/values'

/** Why a plan cannot be applied exactly. */
export class Unrepairable extends Error {}

/** Where a value stands in the text. */
export interface Span {
  readonly start: number
  readonly end: number
  readonly members?: readonly Member[]
  readonly items?: readonly Span[]
}

export interface Member {
  readonly key: string
  readonly keySpan: Span
  readonly value: Span
}

const SEPARATORS = /[\s,:]*/y
const SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|[^\s,\]}]+/y

/** Locates every value of a text that `JSON.parse` has accepted. */
export function locate(text: string): Span {
  let at = 0
  const skip = (pattern: RegExp): number => {
    pattern.lastIndex = at
    if (!pattern.test(text)) throw new Unrepairable('the text is not JSON')
    at = pattern.lastIndex
    return at
  }

  function read(depth: number): Span {
    if (depth > MAX_NESTING) throw new Unrepairable(`the nesting is deeper than ${MAX_NESTING} levels`)
    const start = skip(SEPARATORS)
    if (text[start] === '[') {
      const items: Span[] = []
      for (at++; text[skip(SEPARATORS)] !== ']'; ) items.push(read(depth + 1))
      return { start, end: ++at, items }
    }
    if (text[start] !== '{') return { start, end: skip(SCALAR) }
    const members: Member[] = []
    for (at++; text[skip(SEPARATORS)] !== '}'; ) {
      const keySpan = read(depth)
      members.push({ key: JSON.parse(text.slice(keySpan.start, keySpan.end)), keySpan, value: read(depth + 1) })
    }
    // Parsers disagree on which of the two counts, so the verifier could not speak for the receiver.
    if (new Set(members.map(({ key }) => key)).size < members.length) throw new Unrepairable('a key is repeated')
    return { start, end: ++at, members }
  }

  return read(0)
}

export const memberOf = (span: Span | undefined, key: string): Member | undefined =>
  span?.members?.find((member) => member.key === key)

export const select = (root: Span, keys: readonly string[]): Span[] =>
  keys.reduce<Span[]>(
    (spans, key) => spans.flatMap((span) => (key === '*' ? span.items : memberOf(span, key)?.value) ?? []),
    [root],
  )
