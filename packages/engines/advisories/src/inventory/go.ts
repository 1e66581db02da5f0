import { type Entry, linesOf, released, unreadable } from './entry.ts'

const directives = new Set('module go toolchain godebug require replace exclude retract tool ignore'.split(' '))

/** Each statement as its words, with a block's directive put in front of each of its lines. */
function statements(text: string): string[][] {
  const result: string[][] = []
  let block: string[] = []
  for (const line of linesOf(text, /\/\/.*/)) {
    const words: string[] = line.match(/=>|[()]|[^\s()"`]+/g) ?? []
    if (words.at(-1) === '(') block = words.slice(0, -1)
    else if (words.at(-1) === ')') block = []
    else result.push([...block, ...words])
  }
  if (block.length) throw new Error(`The ${block[0]} block is not closed`)
  return result
}

const goModule = (name: string, version: string): Entry => released('Go', name, version.replace(/^v/, ''))

export function readGoMod(text: string): Entry[] {
  const all = statements(text)
  const named = (directive: string): string[][] => all.filter(([first]) => first === directive).map((s) => s.slice(1))
  const replacements = new Map(
    named('replace').map((words) => [
      words.slice(0, words.indexOf('=>')).join(' '),
      words.slice(words.indexOf('=>') + 1),
    ]),
  )
  const modules = named('require').map(([name = '', version]): Entry => {
    if (!version) return unreadable(`require ${name}`)
    // A replacement that names a version applies to that version alone.
    const [target = name, targetVersion] = replacements.get(`${name} ${version}`) ??
      replacements.get(name) ?? [name, version]
    return targetVersion ? goModule(target, targetVersion) : { local: name }
  })
  const toolchain = /^go(\d[\w.]*)/.exec(named('toolchain')[0]?.[0] ?? '')?.[1] ?? named('go')[0]?.[0]
  return [
    ...modules,
    ...(toolchain ? [goModule('stdlib', toolchain.replace(/(rc|beta)(\d+)$/, '.0-$1.$2'))] : []),
    ...all.filter(([first = '']) => !directives.has(first)).map((words) => unreadable(words.join(' '))),
  ]
}
