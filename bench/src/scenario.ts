import { seeded } from './random.ts'

// The same rules and requests for every server: two rules for each operation, each with a resource prefix and a
// condition on an argument. One allows, and the other denies a part of what it allows.

export interface Rule {
  readonly operation: string
  readonly prefix: string
  readonly effect: 'allow' | 'deny'
  readonly comparison: '<=' | '>'
  readonly amount: number
}

export interface Request {
  readonly operation: string
  readonly resource: string
  readonly args: { readonly amount: number; readonly currency: string; readonly note: string }
}

const operationName = (index: number): string => `service${index}.update`

export function rulesFor(count: number): Rule[] {
  return Array.from({ length: count / 2 }, (_, index): Rule[] => [
    {
      operation: operationName(index),
      prefix: `team${index}/`,
      effect: 'allow',
      comparison: '<=',
      amount: 5000 + index,
    },
    { operation: operationName(index), prefix: `team${index}/locked/`, effect: 'deny', comparison: '>', amount: 100 },
  ]).flat()
}

/** With `mixed`, about half are refused, for checking that all sides agree. Otherwise all are allowed. */
export function requestsFor(rules: number, { mixed = false, noteBytes = 24 } = {}): Request[] {
  const below = seeded(mixed ? 7 : 11)
  return Array.from({ length: 1000 }, () => {
    const index = below(rules / 2)
    const folder = mixed ? [`team${index}`, `team${index}`, `team${index}/locked`, 'other'][below(4)] : `team${index}`
    const note = Array.from({ length: Math.ceil(noteBytes / 5) }, () =>
      below(36 ** 4)
        .toString(36)
        .padEnd(4, 'x'),
    ).join(' ')
    return {
      operation: operationName(index),
      resource: `${folder}/item-${below(100_000)}`,
      args: { amount: 1 + below(mixed ? 6000 : 5000), currency: ['usd', 'eur', 'gbp'][below(3)] as string, note },
    }
  })
}

/** JSON, which is also YAML. */
export function leasegatePolicy(rules: readonly Rule[]): string {
  return JSON.stringify({
    version: 1,
    operations: Object.fromEntries(rules.map(({ operation }) => [operation, { effect: 'write', cost: 'args.amount' }])),
    rules: rules.map(({ operation, prefix, effect, comparison, amount }, index) => ({
      id: `rule-${index}`,
      operation,
      when: `resource.startsWith("${prefix}") && args.amount ${comparison} ${amount}`,
      decision: effect,
    })),
  })
}
