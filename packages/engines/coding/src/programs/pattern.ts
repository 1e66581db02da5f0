import { matchesWildcard } from '../glob.ts'
import { words } from '../text.ts'

const matchesAny = (choices: string, word: string): boolean =>
  choices.split('|').some((choice) => matchesWildcard(choice, word))

/**
 * Matches a pattern such as `kubectl apply|delete` or `vercel --prod`: the program, then its leading operands in
 * order. Options may stand anywhere, `...` skips operands, and `!--flag` must be absent. An operand that follows an
 * option may be that option's value, so it may be skipped: `kubectl --context prod apply` matches.
 */
export function matchesCommand(pattern: string, { name, args }: { name: string; args: readonly string[] }): boolean {
  const [program = '', ...rest] = words(pattern)
  if (!matchesAny(program.toLowerCase(), name)) return false
  const hasOption = (choices: string): boolean =>
    args.some((arg) => matchesAny(choices, arg) || matchesAny(choices, arg.split('=', 1)[0] ?? ''))
  const isOption = (part: string): boolean => /^!?-/.test(part)
  if (!rest.filter(isOption).every((part) => (part.startsWith('!') ? !hasOption(part.slice(1)) : hasOption(part))))
    return false

  const wanted = rest.filter((part) => !isOption(part))
  let at = 0
  for (const [index, arg] of args.entries()) {
    const skipping = wanted[at] === '...'
    const next = wanted[skipping ? at + 1 : at]
    if (next === undefined) return true
    if (/^[-+]/.test(arg)) continue
    if (matchesAny(next, arg)) at += skipping ? 2 : 1
    else if (!skipping && !/^-[^=]+$/.test(args[index - 1] ?? '')) return false
  }
  return at >= wanted.length
}
