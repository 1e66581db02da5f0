/** A stretch of text that must not leave the machine. */
export interface Span {
  pos: number
  end: number
  /** What to show in its place, if not just its length. */
  shown?: string
}

export const leftOut = (length: number): string => `[${length} characters left out]`

/** Of spans that overlap, the outermost counts. */
export function without(text: string, spans: Span[]): string {
  let [result, from] = ['', 0]
  for (const { pos, end, shown } of spans.toSorted((a, b) => a.pos - b.pos || b.end - a.end)) {
    if (pos < from) continue
    const replacement = shown ?? leftOut(end - pos)
    result += `${text.slice(from, pos)}${replacement}${text[end - 1] === '\n' && !replacement.endsWith('\n') ? '\n' : ''}`
    from = end
  }
  return result + text.slice(from)
}

/** A path, a host, a module or an option: nothing that a file's line or a sentence looks like. */
export const isName = (text: string): boolean => /^[\p{L}\p{N}_@%+:,./\\~*${}-]{0,200}$/u.test(text)
