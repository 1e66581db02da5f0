export type Language = 'javascript' | 'python' | 'ruby' | 'perl' | 'php'

export interface Code {
  /** The source without comments, and with each string literal replaced by its number in quotes: `"0"`. */
  code: string
  strings: string[]
  /** Where the text of each lies in the source, and where it stands in `code`. */
  literals: { pos: number; end: number; at: number }[]
}

/** Separates what a script does from the text that it only holds. */
export function splitCode(source: string, language: Language): Code {
  const strings: string[] = []
  const literals: Code['literals'] = []
  const comment = language === 'javascript' ? '//' : '#'
  let code = ''
  for (let at = 0; at < source.length; ) {
    const character = source[at] ?? ''
    if (source.startsWith(comment, at) && source[at - 1] !== '\\') {
      const end = source.indexOf('\n', at)
      at = end < 0 ? source.length : end
    } else if (`'"\``.includes(character)) {
      const mark = language === 'python' && source.startsWith(character.repeat(3), at) ? character.repeat(3) : character
      let end = at + mark.length
      while (end < source.length && !source.startsWith(mark, end)) end += source[end] === '\\' ? 2 : 1
      const text = source.slice(at + mark.length, end)
      const isTemplate = language === 'javascript' ? mark === '`' : language === 'python' && source[at - 1] === 'f'
      const literal = `"${strings.push(text.replace(/\\(['"\\])/g, '$1')) - 1}"`
      const isCommand = mark === '`' && language !== 'javascript'
      if (isCommand) code += 'system('
      literals.push({ pos: at + mark.length, end: Math.min(end, source.length), at: code.length })
      code += isCommand ? `${literal})` : literal
      // What a template interpolates is code.
      if (isTemplate) for (const [, inner] of text.matchAll(/\{([^{}]{1,200})\}/g)) code += `+${inner}`
      at = end + mark.length
    } else {
      code += character
      at++
    }
  }
  return { code, strings, literals }
}
