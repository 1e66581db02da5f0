import { compareKeys, numberOrText, type Part, type Scheme } from './key.ts'

interface Token {
  separator: string
  value: Part
}

/** In order, around the empty qualifier of a plain release. Any other word sorts after these. */
const qualifiers = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp']
const synonyms = new Map(Object.entries({ cr: 'rc', ga: '', final: '', release: '' }))
const initials = new Map(Object.entries({ a: 'alpha', b: 'beta', m: 'milestone' }))

function parse(version: string): Token[] {
  const pieces = version
    .toLowerCase()
    .replace(/(?<![a-z])[abm](?=\d)/g, (initial) => initials.get(initial) ?? initial)
    .replace(/(?<=\d)(?=[^\d.-])|(?<=[^\d.-])(?=\d)/g, '-')
  const tokens: Token[] = []
  const trim = (): void => {
    while (tokens.length > 1 && !tokens.at(-1)?.value) tokens.pop()
  }
  for (const [, separator = '', text = ''] of `.${pieces}`.matchAll(/([.-])([^.-]*)/g)) {
    if (separator === '-') trim()
    tokens.push({ separator, value: synonyms.get(text) ?? numberOrText(text || '0') })
  }
  trim()
  return tokens
}

function rank({ separator, value }: Token): Part[] {
  if (typeof value !== 'string') return [separator === '-' ? 2 : 3, value]
  const known = qualifiers.indexOf(value)
  return [separator === '-' ? 1 : 0, known < 0 ? qualifiers.length : known, value]
}

const padding = ({ separator, value }: Token): Token => ({ separator, value: typeof value === 'string' ? '' : 0 })

export const maven: Scheme = {
  compare(left, right) {
    const [a, b] = [parse(left), parse(right)]
    for (const [i, token] of (a.length > b.length ? a : b).entries()) {
      const order = compareKeys(rank(a[i] ?? padding(token)), rank(b[i] ?? padding(token)))
      if (order !== 0) return order
    }
    return 0
  },
  // Maven orders any text, but a range, a property or `LATEST` does not name one version.
  wellFormed: /^(?=.*\d)\w[\w.+-]*(?<!\+)$/,
}
