import { type Language, splitCode } from '../programs/code.ts'
import { isName, type Span, without } from './spans.ts'

/** Each matches the code before a string literal, in which earlier literals stand as `"0"`. */
const isRun =
  /\b(system|popen|Popen|exec\w*|spawn\w*|shell_exec|passthru|subprocess\.\w+|check_output|eval|query|raw)[(\s][\s[(]*(f?"\d+",[\s[]*)*f?$/
const isWritten =
  /(\b(write|writelines|write_text|write_bytes|puts|print|printf)\s?[(\s]\s*(\$?\w+\s)?\[?|\b(\w*(write|append)\w*|file_put_contents|replace\w*|sub)\(([^()]|\([^()]*\))*,\s*)[fbr]?$/

/**
 * An inline script with its code, its names and the commands and queries that it runs, but no other text.
 * `showCommand` gives a command as it may be shown.
 */
export function withoutLiterals(source: string, language: Language, showCommand: (text: string) => string): string {
  const { code, literals } = splitCode(source, language)
  const spans = literals.flatMap(({ pos, end, at }): Span[] => {
    const [text, before] = [source.slice(pos, end), code.slice(Math.max(0, at - 200), at)]
    if (isRun.test(before)) return [{ pos, end, shown: showCommand(text) }]
    return text.length > 2 && (!isName(text) || isWritten.test(before)) ? [{ pos, end }] : []
  })
  return without(source, spans)
}

/** PowerShell is not parsed: here-strings go, and all quoted text but names if the command writes a file. */
export function withoutPowerShellText(command: string): string {
  const writes = /\b(Set-Content|Add-Content|Out-File|New-Item|WriteAll\w+)\b|>/i.test(command)
  const spans = [...command.matchAll(/@(['"])\r?\n[\s\S]*?(\n\1@|$)|'[^']*'|"[^"]*"/g)]
    .filter(({ 0: text, 1: isHereString }) => isHereString || (writes && !isName(text.slice(1, -1))))
    .filter(({ 0: text }) => !/^@?"/.test(text) || !text.includes('$('))
    .map(({ 0: text, index }) => ({ pos: index, end: index + text.length }))
  return without(command, spans)
}
