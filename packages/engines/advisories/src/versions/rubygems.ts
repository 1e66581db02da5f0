import { byKey, numberOrText, type Part, type Scheme, withoutTrailingZeros } from './key.ts'

function key(version: string): Part[] {
  const parts = (version.replaceAll('-', '.pre.').match(/\d+|[a-z]+/gi) ?? []).map(numberOrText)
  const firstWord = parts.findIndex((part) => typeof part === 'string')
  const canonical =
    firstWord < 0 ? parts : [...withoutTrailingZeros(parts.slice(0, firstWord)), ...parts.slice(firstWord)]
  // A word marks a prerelease, so it sorts below every number.
  return canonical.flatMap((part): Part[] => (typeof part === 'string' ? [-1, part] : [part, 0]))
}

export const rubygems: Scheme = { compare: byKey(key), wellFormed: /^\d+(\.[a-z\d]+)*(-[a-z\d.-]+)?$/i }
