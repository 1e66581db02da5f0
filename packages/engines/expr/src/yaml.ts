import { type Document, isAlias, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseDocument, visit } from 'yaml'

export const MAX_YAML_BYTES = 1024 * 1024
const MAX_DEPTH = 64
const MAX_ALIASES = 1000
/** What aliases may expand a document to, in values and characters. */
const MAX_EXPANDED_SIZE = 2 * MAX_YAML_BYTES
/** A text up to this length cannot cost much, however it nests. */
const SHORT_LENGTH = 16 * 1024

export type YamlPath = readonly PropertyKey[]

/** Lines and columns start at 1. */
export interface Position {
  readonly line: number
  readonly column: number
}

export interface YamlSource {
  readonly ok: true
  readonly value: unknown
  /**
   * Where the value at a path starts, or the nearest thing above it that exists. `within` is `'key'` for its key, or
   * an offset into a string.
   */
  locate(path: YamlPath, within?: 'key' | number): Position
}

export interface InvalidYaml {
  readonly ok: false
  readonly problems: readonly (Position & { readonly message: string })[]
}

/** Reads one YAML document from a user, within limits of size, nesting and alias expansion. */
export function readYaml(input: string): YamlSource | InvalidYaml {
  // YAML and editors end a line at a lone CR. The library does not, so a comment could swallow the lines below it.
  const text = input.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n')
  const lines = new LineCounter()
  const at = (offset: number): Position => {
    const { line, col } = lines.linePos(offset)
    return line === 0 ? { line: 1, column: 1 } : { line, column: col }
  }
  const refuse = (message: string): InvalidYaml => ({ ok: false, problems: [{ message, line: 1, column: 1 }] })
  if (Buffer.byteLength(text) > MAX_YAML_BYTES) return refuse('The file is larger than 1 MiB')
  if (text.includes('\0')) return refuse('The file has NUL characters, as UTF-16 does. Save it as UTF-8')
  if (text.length > SHORT_LENGTH && hasDeepBrackets(text)) return refuse('The file is nested too deeply')

  try {
    // The library's own check for duplicate keys is quadratic.
    const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, uniqueKeys: false, merge: true })
    const [fault] = [...document.errors, ...document.warnings]
    const problems = fault
      ? [{ message: pastingHint(text, fault.pos[0]) ?? hints[fault.code] ?? fault.message, offset: fault.pos[0] }]
      : structureProblems(document)
    if (problems.length > 0)
      return { ok: false, problems: problems.map(({ message, offset }) => ({ message, ...at(offset) })) }
    const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES })
    if (expandedSize(value, 0) > MAX_EXPANDED_SIZE)
      return refuse('The file is nested too deeply, or its aliases expand too far')
    return { ok: true, value, locate: (path, within) => at(offsetOf(document, text, path, within)) }
  } catch (error) {
    const isTooBig = error instanceof RangeError || /Excessive alias/.test(String(error))
    return refuse(isTooBig ? 'The file is nested too deeply, or its aliases expand too far' : (error as Error).message)
  }
}

/** Found as the text streams by, since the library would first build a tree of all of it, at a kilobyte a bracket. */
function hasDeepBrackets(text: string): boolean {
  let depth = 0
  for (const lexeme of new Lexer().lex(text)) {
    if (lexeme === ']' || lexeme === '}') depth = Math.max(depth - 1, 0)
    if ((lexeme === '[' || lexeme === '{') && ++depth > MAX_DEPTH) return true
  }
  return false
}

const quoteIt = 'Put a value in quotes if it starts with one of " \' ! * & [ { or holds ": "'
const hints: Partial<Record<string, string>> = {
  MULTIPLE_DOCS: 'The file must hold one document. Remove this "---"',
  TAB_AS_INDENT: 'YAML is indented with spaces, not tabs',
  TAG_RESOLVE_FAILED: `YAML reads "!" as a tag. ${quoteIt}`,
  BAD_ALIAS: 'YAML reads "*" as an alias. Write "*" in quotes',
  BLOCK_AS_IMPLICIT_KEY: `This is indented wrongly, or needs quotes. ${quoteIt}`,
  RESOURCE_EXHAUSTION: 'The file is nested too deeply',
}

/** What copying from a web page or a chat leaves on the faulty line. */
function pastingHint(text: string, offset: number): string | undefined {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1)
  if (line.startsWith('```')) return 'Remove the ``` lines of the Markdown fence'
  return line.includes('\u00A0') ? 'This line has a no-break space. Type an ordinary one' : undefined
}

function structureProblems(document: Document): { message: string; offset: number }[] {
  const problems: { message: string; offset: number }[] = []
  const anchors = new Set<string>()
  let aliases = 0
  visit(document, (_, node) => {
    if (!isNode(node)) return
    const offset = node.range?.[0] ?? 0
    if (isAlias(node)) {
      if (!anchors.has(node.source))
        problems.push({ message: `YAML reads "*" as an alias. Write "*${node.source}" in quotes`, offset })
      if (++aliases === MAX_ALIASES + 1) problems.push({ message: `A file can have ${MAX_ALIASES} aliases`, offset })
      return
    }
    if (node.anchor) anchors.add(node.anchor)
    // `when: ! has(x)` would otherwise lose its negation without a word.
    if (node.tag === '!') problems.push({ message: hints.TAG_RESOLVE_FAILED as string, offset })
    if (!isMap(node)) return
    const seen = new Set<string>()
    for (const { key } of node.items) {
      if (!isScalar(key)) problems.push({ message: 'A key must be plain text', offset })
      else if (seen.has(String(key.value))) {
        problems.push({ message: `The key "${String(key.value)}" appears twice`, offset: key.range?.[0] ?? offset })
      } else seen.add(String(key.value))
    }
  })
  return problems
}

/** Stops counting once past the limit. */
function expandedSize(value: unknown, depth: number): number {
  if (depth > MAX_DEPTH) return Number.POSITIVE_INFINITY
  if (typeof value === 'string') return 1 + value.length
  if (typeof value !== 'object' || value === null) return 1
  let size = 1
  for (const item of Object.values(value)) {
    size += expandedSize(item, depth + 1)
    if (size > MAX_EXPANDED_SIZE) break
  }
  return size
}

function offsetOf(document: Document, text: string, path: YamlPath, within: 'key' | number | undefined): number {
  let node: unknown = document.contents
  for (const [index, step] of path.entries()) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined
    const child = isSeq(node) ? node.items[Number(step)] : pair?.value
    const next = within === 'key' && index === path.length - 1 ? (pair?.key ?? child) : (child ?? pair?.key)
    if (!isNode(next)) break
    node = next
  }
  const [start = 0, end = 0] = isNode(node) ? (node.range ?? []) : []
  if (typeof within !== 'number' || !isScalar(node) || typeof node.value !== 'string') return start
  // Quoting and folding only add characters or change white space, so the string's others occur in order in its source.
  let offset = node.type?.startsWith('BLOCK') ? text.indexOf('\n', start) : node.type === 'PLAIN' ? start - 1 : start
  for (const character of node.value.slice(0, within + 1).replace(/\s/g, '')) {
    offset = text.indexOf(character, offset + 1)
    if (offset < 0 || offset >= end) return start
  }
  return Math.max(offset, start)
}
