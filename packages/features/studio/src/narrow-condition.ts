import { isDeepStrictEqual } from 'node:util'
import type { ActionRequested } from '@leasegate/contract'
import type { Policy } from '@leasegate/policy'
import { redactedPaths } from './rejudge.ts'

const MAX_LISTED = 10
const MAX_LITERAL_LENGTH = 500
const MAX_FIELDS = 12

/** JSON is CEL, once what a reviewer could not see is spelt out. */
const literal = (value: unknown): string =>
  JSON.stringify(value).replace(
    /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu,
    (character) => `\\U${character.codePointAt(0)?.toString(16).padStart(8, '0')}`,
  )

const oneOf = (subject: string, values: readonly unknown[]): string =>
  values.length === 1 ? `${subject} == ${literal(values[0])}` : `${subject} in [${values.map(literal).join(', ')}]`

const distinct = <T>(values: readonly T[]): T[] =>
  values.filter((value, index) => values.findIndex((other) => isDeepStrictEqual(other, value)) === index)

/** The folder that both of two resources, and all that sort between them, are in. */
export function commonFolder(least: string, most: string): string {
  let length = 0
  while (length < least.length && least[length] === most[length]) length++
  return least.slice(0, length).replace(/[^/:]*$/, '')
}

function resourceClauses(actions: readonly ActionRequested[], isDerived: boolean): string[] {
  const resources = distinct(actions.map(({ resource }) => resource ?? null)).sort()
  if (resources.every((resource) => resource === null)) return []
  const folder =
    resources.length > 2 && !resources.includes(null) && commonFolder(`${resources[0]}`, `${resources.at(-1)}`)
  if (!folder) return [oneOf('resource', resources)]
  return [...(isDerived ? [] : ['resource != null']), `resource.startsWith(${literal(folder)})`]
}

export interface Narrowing {
  readonly condition: string
  /** Arguments that the condition leaves free. */
  readonly free: string[]
}

/** A condition that holds for these actions of one operation, and for little else. */
export function narrowCondition(policy: Policy, actions: readonly [ActionRequested, ...ActionRequested[]]): Narrowing {
  const [{ operation }] = actions
  const entry = Object.hasOwn(policy.document.operations, operation) ? policy.document.operations[operation] : undefined
  const { properties, required = [] } = (entry?.schema ?? {}) as { properties?: object; required?: string[] }
  const mentions = (source: string | undefined, field: string): boolean =>
    new RegExp(`\\bargs\\.${field}\\b`).test(source ?? '')
  const hidden = actions.flatMap(redactedPaths)
  const agents = distinct(actions.flatMap(({ chain }) => chain.map(({ name }) => name)))
  const clauses = [oneOf('agent.name', agents), ...resourceClauses(actions, entry?.resource !== undefined)]
  const free: string[] = []

  const clauseFor = (field: string): string | undefined => {
    if (properties && !Object.hasOwn(properties, field)) return undefined
    if (hidden.some(([first = field]) => first === field)) return undefined
    const values = distinct(actions.map(({ args = {} }) => (Object.hasOwn(args, field) ? args[field] : undefined)))
    if (values.includes(undefined)) return undefined
    const subject = `args.${field}`
    const guard = required.includes(field) ? '' : `has(${subject}) && `
    if (values.every((value) => typeof value === 'number')) {
      const most = `${subject} <= ${Math.max(...values)}`
      if (mentions(entry?.cost, field)) return guard + most
      if (values.length > 1) return `${guard}${subject} >= ${Math.min(...values)} && ${most}`
    }
    const isShort = values.length <= MAX_LISTED && JSON.stringify(values).length <= MAX_LITERAL_LENGTH
    return isShort ? guard + oneOf(subject, values) : undefined
  }

  const fields = new Set(actions.flatMap(({ args = {} }) => Object.keys(args)))
  for (const field of fields) {
    const isName = /^[A-Za-z_]\w{0,63}$/.test(field) && !/^(?:in|true|false|null)$/.test(field)
    // The resource already pins the arguments that it is made of.
    if (isName && mentions(entry?.resource, field) && actions.every(({ resource }) => resource !== undefined)) continue
    const clause = isName && clauses.length < MAX_FIELDS ? clauseFor(field) : undefined
    if (clause) clauses.push(clause)
    else free.push(field)
  }
  return { condition: clauses.join(' && '), free }
}
