import type { Command } from 'unbash'
import type { Span } from './spans.ts'

const setsSecret = /\b(secrets? (set|put|create)|create secret|config:set|(put|create)-(secret|parameter))/

/**
 * Passwords that have no recognisable form, and are known only by the program that takes them. The second pattern
 * matches what stands before the value, in its own word or in the one before.
 */
const credentialArguments: [command: RegExp, label: RegExp][] = [
  [/\b(mysql\w*|mariadb[\w-]*) /, /^-p(?=\S)/],
  [/\b(sshpass|twine|mongo\w*|login) /, /^-p ?/],
  [/\b(redis|valkey)-cli /, /^(-a|--pass) /],
  [/\bsqlcmd /, /^-P ?/],
  [/\bpublish\b/, /^--otp[ =]/],
  [setsSecret, /^((-b|--body|--value|--secret-string)[ =]|(--from-literal[ =])?\w[\w.-]*=)/],
]
const sqlPassword = /\b(?:password|identified by) +('[^'\n]+')/gi
const readsCredential = /\bsudo -\w*S|--password-stdin|--with-token|\bchpasswd\b/

/** A substitution runs, so an approver must see it. */
const isInert = ({ text }: { text: string }): boolean => !/\$\(|`|[<>]\(/.test(text)
export const lineOf = (node: Command): string => [node.name, ...node.args].map((word) => word?.text).join(' ')

export const takesCredential = (node: Command): boolean =>
  [readsCredential, setsSecret].some((pattern) => pattern.test(lineOf(node)))

export function credentialsIn(node: Command): Span[] {
  const line = lineOf(node)
  const labels = credentialArguments.filter(([command]) => command.test(line)).map(([, label]) => label)
  return node.args.flatMap((word, index): Span[] => {
    if (!isInert(word)) return []
    const inSql = [...word.text.matchAll(sqlPassword)].map(({ 0: whole, 1: value = '', index: at }) => ({
      pos: word.pos + at + whole.length - value.length,
      end: word.pos + at + whole.length,
    }))
    const before = `${node.args[index - 1]?.text} `
    const quoted = /^['"]/.test(word.text) ? 1 : 0
    const labelled = labels.flatMap((label) => {
      if (label.exec(`${before}x`)?.[0] === before) return [word]
      const length = label.exec(word.text.slice(quoted))?.[0].length
      return length && length < word.text.length ? [{ pos: word.pos + quoted + length, end: word.end - quoted }] : []
    })
    return [...inSql, ...labelled]
  })
}
