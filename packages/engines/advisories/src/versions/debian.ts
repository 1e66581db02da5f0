import { compareKeys, compareParts, integer, type Part, type Scheme } from './key.ts'

const weight = (character: string): number =>
  character === '~' ? -1 : character.charCodeAt(0) + (/[a-z]/i.test(character) ? 0 : 256)

/** dpkg alternates between text, where a tilde sorts below even the end, and numbers. */
const key = (text: string): Part[] =>
  [...text.matchAll(/(\D*)(\d*)/g)].flatMap(([, word = '', digits]) => [...[...word].map(weight), 0, integer(digits)])

function parse(version: string): { epoch: Part; upstream: Part[]; revision: Part[] } {
  const [, epoch, upstream = '', revision = ''] = /^(?:(\d+):)?(.*?)(?:-([^-]*))?$/.exec(version) ?? []
  return { epoch: integer(epoch), upstream: key(upstream), revision: key(revision) }
}

export const debian: Scheme = {
  compare(left, right) {
    const [a, b] = [parse(left), parse(right)]
    return compareParts(a.epoch, b.epoch) || compareKeys(a.upstream, b.upstream) || compareKeys(a.revision, b.revision)
  },
  wellFormed: /^\d[a-z\d.+~:-]*$/i,
}
