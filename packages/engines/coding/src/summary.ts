import { forEachChild, parse, type SyntaxNode } from 'unbash'
import type { ToolCall } from './types.ts'

/** The command without the bodies of here-documents that are written to a file: those are file contents. */
function withoutFileContents(command: string): string {
  const bodies: { pos: number; end: number }[] = []
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Command' && /^(cat|tee|patch|apply_patch)$/.test(node.name?.value ?? ''))
      for (const each of node.redirects) if (each.type === 'HereDoc') bodies.push(each.body)
    forEachChild(node, visit)
  }
  if (command.includes('<<')) visit(parse(command))
  let [text, from] = ['', 0]
  for (const { pos, end } of bodies.sort((a, b) => a.pos - b.pos)) {
    if (pos < from) continue
    text += `${command.slice(from, pos)}[${end - pos} characters left out]\n`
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
      return call.patch.split('\n').filter((line) => /^\*\*\* \w+ (File|to): /.test(line.trim())).join('\n')
    case 'search':
      return [call.tool, call.path, ...call.globs].join(' ')
    case 'fetch':
      return `${call.tool} ${call.text}`
    case 'other': {
      const isShown = ([key, value]: [string, unknown]): boolean => typeof value !== 'object' && !/content|text|body|data|string|source|patch|diff|code/i.test(key)
      return `${call.tool} ${JSON.stringify(Object.fromEntries(Object.entries(call.input).filter(isShown)))}`
    }
    default:
      return [call.tool, ...call.paths].join(' ')
  }
}
