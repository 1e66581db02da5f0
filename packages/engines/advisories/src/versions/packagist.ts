import { compareParts, integer, isDigits, type Scheme } from './key.ts'

/** PHP's order of words, by prefix. `#` stands for any number. */
const stages = ['dev', 'a', 'b', 'rc', '#', 'p']
const stage = (part: string): number => stages.findIndex((word) => (isDigits(part) ? '#' : part).startsWith(word))
const parse = (version: string): string[] =>
  version
    .replace(/^v/i, '')
    .replace('RC', 'rc')
    .match(/\d+|[^\d._+-]+/g) ?? []

function comparePart(a: string | undefined, b: string | undefined): number {
  if (a === undefined) return 0 - comparePart(b, '')
  if (!b) return isDigits(a) ? 1 : compareParts(stage(a), stage('#'))
  return isDigits(a) && isDigits(b) ? compareParts(integer(a), integer(b)) : compareParts(stage(a), stage(b))
}

export const packagist: Scheme = {
  compare(left, right) {
    const [a, b] = [parse(left), parse(right)]
    for (let i = 0; i < Math.max(a.length, b.length); i++) {
      const order = comparePart(a[i], b[i])
      if (order !== 0) return order
    }
    return 0
  },
  // A branch, such as `dev-main` or `2.x-dev`, moves.
  wellFormed: /^v?\d(?!.*\.x\b)[\w.+-]*$/i,
  // PHP puts 1.0 below 1.0.0 and does not know BETA. Composer first pads, folds case and drops build metadata.
  canonical: (version) =>
    version
      .toLowerCase()
      .replace(/\+.*|[.-]?stable$/, '')
      .replace(/\d+(\.\d+)*/, (numbers) => numbers + '.0'.repeat(Math.max(0, 4 - numbers.split('.').length))),
}
