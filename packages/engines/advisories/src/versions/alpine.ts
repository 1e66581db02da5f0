import { compareKeys, compareParts, integer, type Part, type Scheme } from './key.ts'

/** In order, around the empty suffix of a plain release. */
const suffixes = ['alpha', 'beta', 'pre', 'rc', '', 'cvs', 'svn', 'git', 'hg', 'p']
const suffix = /_(alpha|beta|pre|rc|cvs|svn|git|hg|p)(\d*)/g
const grammar =
  /^((?:\d+(?:\.\d+)*\.?)?)([a-z]?)((?:_(?:alpha|beta|pre|rc|cvs|svn|git|hg|p)\d*)*)(?:~[\da-f]+)?(?:-r(\d*))?(.*)$/s

function parse(version: string): { numbers: string[]; rest: Part[]; tail: Part[]; invalid: boolean } {
  const [, numbers = '', letter = '', marks = '', build, remainder] = grammar.exec(version) ?? []
  const ranks = [...marks.matchAll(suffix)].flatMap(([, name = '', digits]) => [
    suffixes.indexOf(name) - suffixes.indexOf(''),
    integer(digits),
  ])
  return {
    numbers: numbers.split('.'),
    rest: [letter, ...ranks],
    tail: [integer(build), remainder ? -1 : 0],
    invalid: build === undefined && remainder !== '',
  }
}

/** After the first number, one with a leading zero is a decimal fraction: 1.05 is below 1.1. */
function compareNumbers(a: string[], b: string[]): number {
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    const [x, y] = [a[i] || '0', b[i] || '0']
    const order = i > 0 && (x[0] === '0' || y[0] === '0') ? compareParts(x, y) : compareParts(integer(x), integer(y))
    if (order !== 0) return order
  }
  return 0
}

export const alpine: Scheme = {
  compare(left, right) {
    const [a, b] = [parse(left), parse(right)]
    if (a.invalid && b.invalid) return compareParts(left, right)
    return compareNumbers(a.numbers, b.numbers) || compareKeys(a.rest, b.rest) || compareKeys(a.tail, b.tail)
  },
  wellFormed: /^\d+(\.\d+)*([a-z]\d*)?(_(alpha|beta|pre|rc|cvs|svn|git|hg|p)\d*)*(~[\da-f]+)?(-r\d+)?$/,
}
