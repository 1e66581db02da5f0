import { forEachChild, parse, type SyntaxNode } from 'unbash'
import type { ToolCall } from './types.ts'

type Span = { pos: number; end: number }

const writesInput = (node: SyntaxNode): boolean =>
  node.type === 'Command' &&
  [node.name, ...node.args.slice(0, 3)].some((word) => /^(cat|tee|patch|apply_patch)$/.test(word?.text ?? ''))

/** The arguments of an `echo` or `printf`. */
function printed(node: SyntaxNode | undefined): Span[] {
  if (node?.type !== 'Command' || !/^(echo|printf)$/.test(node.name?.value ?? '')) return []
  // A substitution runs, so an approver must see it.
  return node.args.filter((word) => !/\$\(|`/.test(word.text))
}

function contentsIn(node: SyntaxNode): Span[] {
  if (node.type === 'Pipeline') return node.commands.slice(1).some(writesInput) ? printed(node.commands[0]) : []
  if (node.type !== 'Command') return []
  const toFile = node.redirects.some(
    (each) => each.type === 'Redirect' && /^>>?$/.test(each.operator) && !each.descriptor,
  )
  const bodies = node.redirects.flatMap((each): Span[] =>
    each.type === 'HereDoc' ? [each.body] : each.type === 'HereString' && each.target ? [each.target] : [],
  )
  return [...(toFile ? printed(node) : []), ...(writesInput(node) ? bodies : [])]
}

/** The command without the text that it writes to files. */
export function withoutFileContents(command: string): string {
  if (!/<<|>|\btee\b/.test(command)) return command
  const spans: Span[] = []
  const visit = (node: SyntaxNode): void => {
    for (const span of contentsIn(node)) spans.push(span)
    forEachChild(node, visit)
  }
  visit(parse(command))
  let [text, from] = ['', 0]
  for (const { pos, end } of spans.sort((a, b) => a.pos - b.pos)) {
    if (pos < from) continue
    text += `${command.slice(from, pos)}[${end - pos} characters left out]${command[end - 1] === '\n' ? '\n' : ''}`
    from = end
  }
  return text + command.slice(from)
}

/** What a call does, for an approver. It holds no file contents, but it may hold secrets: redact it. */
export function summarize(call: ToolCall): string {
  switch (call.kind) {
    case 'shell':
      return withoutFileContents(call.command)
    case 'powershell':
      return call.command
    case 'patch':
      return call.patch
        .split('\n')
        .filter((line) => /^\*\*\* \w+ (File|to): /.test(line.trim()))
        .join('\n')
    case 'search':
      return [call.tool, call.path, ...call.globs].join(' ')
    case 'fetch':
      return `${call.tool} ${call.text}`
    case 'other': {
      const isShown = ([key, value]: [string, unknown]): boolean =>
        typeof value !== 'object' && !/content|text|body|data|string|source|patch|diff|code/i.test(key)
      return `${call.tool} ${JSON.stringify(Object.fromEntries(Object.entries(call.input).filter(isShown)))}`
    }
    default:
      return [call.tool, ...call.paths].join(' ')
  }
}
