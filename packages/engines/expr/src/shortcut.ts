import type { ASTNode } from '@marcbachmann/cel-js'
import { type Conjuncts, compares } from './analysis.ts'
import { pathOf } from './syntax.ts'

/** Gives an expression's value without the interpreter, or undefined when only the interpreter can tell. */
export type Shortcut = (variables: object) => unknown

function lookUp(variables: object, path: readonly string[]): unknown {
  let value: unknown = (variables as Record<string, unknown>)[path[0] as string]
  for (let index = 1; index < path.length; index++) {
    const key = path[index] as string
    if (typeof value !== 'object' || value === null || Array.isArray(value) || !Object.hasOwn(value, key))
      return undefined
    value = (value as Record<string, unknown>)[key]
  }
  return value
}

/** In CEL one false operand makes `&&` false even if another fails, so most rules end at their first comparison. */
export function conditionShortcut({ comparisons, others }: Conjuncts): Shortcut {
  return (variables) => {
    let isCertain = others.length === 0
    for (const comparison of comparisons) {
      const result = compares(comparison, lookUp(variables, comparison.path))
      if (result === false) return false
      if (result === undefined) isCertain = false
    }
    return isCertain ? true : undefined
  }
}

/** Fields, and strings joined with `+`: nearly every resource, cost and list of recipients. */
export function valueShortcut(node: ASTNode): Shortcut | undefined {
  if (node.op === 'value' && typeof node.args === 'string') return () => node.args
  if ((node.op === '.' && valueShortcut(node.args[0]) !== undefined) || node.op === 'id') {
    const path = pathOf(node)
    return path && ((variables) => lookUp(variables, path))
  }
  if (node.op !== '+') return undefined
  const [left, right] = node.args.map(valueShortcut)
  if (!left || !right) return undefined
  return (variables) => {
    const head = left(variables)
    const tail = right(variables)
    const isShortText = typeof head === 'string' && typeof tail === 'string' && head.length + tail.length < 4096
    return isShortText ? head + tail : undefined
  }
}
