import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash'
import { quote } from './text.ts'

interface Span {
  pos: number
  end: number
  /** What to show in its place, if not just its length. */
  shown?: string
}

const MAX_NESTING = 4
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
const worthParsing = new RegExp(
  ['<<|>|\\btee\\b', sqlPassword, readsCredential, ...credentialArguments.map(([command]) => command)]
    .map((each) => (typeof each === 'string' ? each : each.source))
    .join('|'),
  'i',
)

/** A substitution runs, so an approver must see it. */
const isInert = ({ text }: { text: string }): boolean => !/\$\(|`|[<>]\(/.test(text)
const lineOf = (node: Command): string => [node.name, ...node.args].map((word) => word?.text).join(' ')

const startsShell = (node: SyntaxNode): boolean =>
  node.type === 'Command' &&
  [node.name, ...node.args].some((word) => /(^|\/)((ba|z|da)?sh|eval)$/.test(word?.text ?? ''))

const keepsInput = (node: SyntaxNode): boolean =>
  node.type === 'Command' &&
  ([node.name, ...node.args.slice(0, 3)].some((word) => /^(cat|tee|patch|apply_patch)$/.test(word?.text ?? '')) ||
    [readsCredential, setsSecret].some((pattern) => pattern.test(lineOf(node))))

/** The arguments of an `echo` or `printf`, alone or in a group. */
function printed(node: SyntaxNode | undefined): Span[] {
  if (node?.type === 'BraceGroup' || node?.type === 'Subshell')
    return node.body.commands.flatMap(({ command }) => printed(command))
  return node?.type === 'Command' && /^(echo|printf)$/.test(node.name?.value ?? '') ? node.args.filter(isInert) : []
}

function credentialsIn(node: Command): Span[] {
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

/** The script of `sh -c`, shown without what it would itself leave out. */
const nestedIn = (node: Command, nesting: number): Span[] =>
  nesting < MAX_NESTING && /\b(ba|z|da)?sh -\w*c |\bssh /.test(lineOf(node))
    ? node.args.flatMap((word) => {
        if (word.type !== 'Word' || !/^['"]/.test(word.text)) return []
        const shown = withoutPrivateText(word.value, nesting + 1)
        return shown === word.value ? [] : [{ pos: word.pos, end: word.end, shown: quote(shown) }]
      })
    : []

function privateIn(node: SyntaxNode, nesting: number): Span[] {
  // What a shell is given runs, so none of it counts as a password or as a file's text.
  if (node.type === 'Pipeline')
    return node.commands.slice(1).some(keepsInput) && !node.commands.some(startsShell) ? printed(node.commands[0]) : []
  if (node.type !== 'Command' && node.type !== 'Redirected') return []
  const toFile = node.redirects.some(
    (each) => each.type === 'Redirect' && /^>>?$/.test(each.operator) && !each.descriptor,
  )
  if (node.type === 'Redirected') return toFile ? printed(node.command) : []
  const bodies = node.redirects.flatMap((each): Span[] =>
    each.type === 'HereDoc' ? [each.body] : each.type === 'HereString' && each.target ? [each.target] : [],
  )
  return [
    ...(toFile ? printed(node) : []),
    ...(keepsInput(node) && !startsShell(node) ? bodies : []),
    ...nestedIn(node, nesting),
    ...(startsShell(node) ? [] : credentialsIn(node)),
  ]
}

/** The command without the text that it writes to files, and without the passwords that it hands to programs. */
export function withoutPrivateText(command: string, nesting = 0): string {
  if (!worthParsing.test(command)) return command
  const spans: Span[] = []
  const visit = (node: SyntaxNode): void => {
    for (const span of privateIn(node, nesting)) spans.push(span)
    forEachChild(node, visit)
  }
  visit(parse(command))
  let [text, from] = ['', 0]
  for (const { pos, end, shown } of spans.sort((a, b) => a.pos - b.pos)) {
    if (pos < from) continue
    text += `${command.slice(from, pos)}${shown ?? `[${end - pos} characters left out]`}${command[end - 1] === '\n' ? '\n' : ''}`
    from = end
  }
  return text + command.slice(from)
}
