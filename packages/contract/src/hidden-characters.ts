/** Controls, direction changes, zero-width and filler characters, tags, unusual spaces, and unassigned code points. */
const hidden = /((?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u

export type TextRun = { text: string; hidden: boolean }

/** Splits text so that each character that a reader could not see becomes its code point, such as `U+202E`. */
export function revealHidden(text: string, multiline = false): TextRun[] {
  const runs: TextRun[] = []
  for (const [index, part] of text.split(hidden).entries()) {
    if (part === '') continue
    const isHidden = index % 2 === 1 && !(multiline && (part === '\n' || part === '\t'))
    const shown = isHidden ? `U+${part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}` : part
    const last = runs.at(-1)
    if (last?.hidden === isHidden) last.text += isHidden ? ` ${shown}` : shown
    else runs.push({ text: shown, hidden: isHidden })
  }
  return runs
}

/** The same as one line of plain text, for mail, chat and terminals: `a[U+202E]b`. */
export function visible(text: string): string {
  return revealHidden(text)
    .map((run) => (run.hidden ? `[${run.text}]` : run.text))
    .join('')
}
