import { byKey, integer, isDigits, type Part, type Scheme, withoutTrailingZeros } from './key.ts'

const pep440 = new RegExp(
  [
    /^v?(?:(?<epoch>\d+)!)?(?<release>\d+(?:\.\d+)*)/,
    /(?:[-_.]?(?<pre>alpha|beta|preview|pre|rc|a|b|c)[-_.]?(?<preNumber>\d+)?)?/,
    /(?<post>-\d+|[-_.]?(?:post|rev|r)[-_.]?\d*)?/,
    /(?<dev>[-_.]?dev[-_.]?\d*)?/,
    /(?:\+(?<local>[a-z\d]+(?:[-_.][a-z\d]+)*))?$/,
  ]
    .map((part) => part.source)
    .join(''),
  'i',
)

const numberIn = (text: string): Part => integer(/\d+/.exec(text)?.[0])

function key(version: string): Part[] {
  const groups = pep440.exec(version.toLowerCase())?.groups
  if (!groups) return legacyKey(version.toLowerCase())
  const { epoch, release = '', pre, preNumber, post, dev, local } = groups
  const stage = pre ? (pre[0] === 'a' ? 1 : pre[0] === 'b' ? 2 : 3) : dev && !post ? 0 : 4
  return [
    integer(epoch),
    ...withoutTrailingZeros(release.split('.').map((part) => integer(part))),
    -1,
    stage,
    integer(preNumber),
    post ? numberIn(post) : -1,
    dev ? numberIn(dev) : Number.POSITIVE_INFINITY,
    ...(local?.split(/[-_.]/) ?? []).flatMap((part): Part[] => (isDigits(part) ? [2, integer(part)] : [1, part])),
  ]
}

const legacyWords = new Map(Object.entries({ pre: 'c', preview: 'c', rc: 'c', '-': 'final-', dev: '@' }))

/** Versions from before PEP 440 sort below all others, in the order that setuptools gave them. */
function legacyKey(version: string): Part[] {
  const parts: string[] = []
  for (const token of [...(version.match(/\d+|[a-z]+|[^.]/g) ?? []), 'final']) {
    if (isDigits(token)) {
      parts.push(token.padStart(8, '0'))
      continue
    }
    const word = `*${legacyWords.get(token) ?? token}`
    while (word < '*final' && parts.at(-1) === '*final-') parts.pop()
    while (parts.at(-1) === '00000000') parts.pop()
    parts.push(word)
  }
  return [-1, ...parts]
}

export const pypi: Scheme = { compare: byKey(key), wellFormed: pep440 }
