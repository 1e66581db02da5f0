import { forEachChild, parse, type SyntaxNode } from 'unbash'
import { withoutPrivateText } from './commands.ts'
import { isName, type Span, without } from './spans.ts'

/**
 * One command for the log, which needs no more than to tell calls apart: its program, options and paths. No script,
 * message or other free text is kept, whatever the program.
 */
export function outline(command: string): string {
  const text = withoutPrivateText(command).replace(/\[(\d+ characters )?left out\]/g, '…')
  const spans: Span[] = []
  const visit = (node: SyntaxNode): void => {
    const isText =
      node.type === 'HereDocBody' ||
      (node.type === 'Word' && (!isName(node.value.replace(/^-[\w-]+=/, '')) || /^[sy]\//.test(node.value)))
    if (isText) spans.push({ pos: node.pos, end: node.end, shown: '…' })
    else forEachChild(node, visit)
  }
  visit(parse(text))
  return without(text, spans)
}
