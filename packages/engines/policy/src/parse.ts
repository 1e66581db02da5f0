import type { z } from 'zod'
import { PolicyDocument } from './document.ts'
import { type Report, suggestion } from './report.ts'

const kinds: Record<string, string> = {
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
  array: 'a list',
  string: 'text. Put it in quotes',
  int: 'a whole number',
  number: 'a number, without separators',
}

/** Zod's words for what has no message of its own, as the end of a sentence about a key. */
function phrase(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === null) return 'has no value. Give it one, or remove it'
      return `must be ${kinds[issue.expected] ?? issue.expected}`
    case 'invalid_value':
      return `cannot be ${JSON.stringify(issue.input)?.slice(0, 80)}. ${suggestion(String(issue.input), issue.values.map(String))}`
    case 'invalid_key':
      return issue.issues[0]?.message
    case 'invalid_format':
      return issue.format === 'datetime' ? 'must be a time such as 2027-01-04T09:30:00Z' : undefined
    case 'too_big':
      return issue.origin === 'array' ? `can have ${issue.maximum} entries` : `must be at most ${issue.maximum}`
    case 'too_small':
      return `must be at least ${issue.minimum}`
    case 'unrecognized_keys':
      return JSON.stringify(Object.keys((issue.inst as z.ZodObject).shape))
    default:
      return undefined
  }
}

/** Checks the file's shape, and reports each fault in words. */
export function parseDocument(report: Report): PolicyDocument | undefined {
  const { value } = report.source
  if (value === null) return report.error([], 'The policy is empty. Start it with "version: 1"')
  const result = PolicyDocument.safeParse(value, { error: phrase, reportInput: true })
  if (result.success) return result.data
  for (const issue of result.error.issues) {
    if (report.isFull) break
    const name = issue.path.findLast((key) => typeof key === 'string')
    if (issue.code === 'unrecognized_keys') {
      const known: string[] = JSON.parse(issue.message)
      for (const key of issue.keys) {
        if (!report.isFull) report.error([...issue.path, key], `Unknown key "${key}". ${suggestion(key, known)}`, 'key')
      }
    } else if (isAbsent(value, issue.path)) report.error(issue.path, `"${name}" is missing`)
    else {
      const subject = name === undefined ? 'The policy' : `"${name}"`
      report.error(issue.path, `${subject} ${issue.message}`, issue.code === 'invalid_key' ? 'key' : undefined)
    }
  }
  return undefined
}

function isAbsent(root: unknown, path: readonly PropertyKey[]): boolean {
  const at = (value: unknown, key: PropertyKey): unknown => (value as Record<PropertyKey, unknown> | undefined)?.[key]
  return typeof path.at(-1) === 'string' && path.reduce(at, root) === undefined
}
