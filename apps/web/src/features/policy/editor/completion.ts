import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete'
import { matchesPattern } from '@leasegate/policy/patterns'
import type { OperationOutline, Word } from '@leasegate/studio'
import { type Context, contextAt } from './context-at.ts'

export interface Knowledge {
  readonly vocabulary: Readonly<Record<string, readonly Word[]>>
  /** From the last time that the draft compiled. */
  readonly operations: readonly OperationOutline[]
}

const builtIns = ['shell.exec', 'memory.read', 'memory.write', 'coding.*', 'mcp.*', 'http.*']
const derivations = new Set(['resource', 'cost', 'recipients', 'identity', 'redact'])

const facts = {
  operation: 'string',
  resource: 'string or null',
  'agent.name': 'string',
  'agent.trust': 'string',
  'agent.labels': 'map',
  'task.actor': 'string',
  'task.labels': 'map',
  'task.depth': 'number',
  'task.marks': 'list',
  'now.getHours("UTC")': '0 to 23',
  'now.getDayOfWeek("UTC")': '0 is Sunday',
  'resource.startsWith("")': 'bool',
}

const plain = (labels: readonly string[]): Completion[] => labels.map((label) => ({ label }))

function optionsFor({ parents, key, operation = '' }: Context, { vocabulary, operations }: Knowledge): Completion[] {
  const patterns = operation.match(/[\w.:/*-]+/g) ?? []
  const named = operations.filter(({ name }) => patterns.some((pattern) => matchesPattern(pattern, name)))
  const fields = [...new Map(named.flatMap((each) => each.fields.map((field) => [field.name, field.type])))]
  const args = fields.map(([name, detail]) => ({ label: `args.${name}`, detail, boost: 1 }))
  const path = parents.map((name, index) => (index === 1 && parents[0] === 'operations' ? '/*' : `/${name}`)).join('')
  const words = vocabulary[path] ?? []

  if (key === undefined) {
    if (path === '/tests/args') return fields.map(([label, detail]) => ({ label, detail, apply: `${label}: ` }))
    return words.map((word) => ({ label: word.key, apply: `${word.key}: `, info: word.description }))
  }
  if (key === 'operation') return plain([...operations.map(({ name }) => name), ...builtIns])
  if (key === 'when') return [...args, ...Object.entries(facts).map(([label, detail]) => ({ label, detail }))]
  if (path === '/operations/*' && derivations.has(key)) return args
  return plain(words.find((word) => word.key === key)?.values ?? [])
}

export function complete(context: CompletionContext, knowledge: Knowledge): CompletionResult | null {
  const typed = context.matchBefore(/[\w.*]*/)
  if (!typed || (typed.text === '' && !context.explicit) || context.matchBefore(/(?:^|\s)#.*/)) return null
  const options = optionsFor(contextAt(context.state.sliceDoc(0, typed.from)), knowledge)
  // Once a word is whole, Enter should start a new line.
  const isWhole = !context.explicit && options.some(({ label, apply }) => label === typed.text && !apply)
  // Without `update`, the list stays on screen after a keystroke but ignores clicks until it is asked for again.
  return isWhole
    ? null
    : { from: typed.from, options, update: (_result, _from, _to, next) => complete(next, knowledge) }
}
