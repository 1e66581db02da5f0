import type { CheckAnswer, Effect } from '@leasegate/contract'
import { actingTask, type Caller } from './callers.ts'
import { openCase } from './cases.ts'
import { chainOf, type Refusal } from './chain.ts'
import { checks, firstRefusal, grantChecks, operationIsGranted } from './checks.ts'
import type { World } from './world.ts'

const namedChecks = Object.entries(checks)

/** What a request would get, and why. It spends nothing and records nothing. */
export function checkAction(world: World, caller: Caller, effect: Effect): CheckAnswer {
  const subject = openCase(world, chainOf(world, actingTask(world, caller)), effect)
  subject.trace = []
  const steps: CheckAnswer['checks'] = []
  let refusal: Refusal | undefined
  for (const [check, run] of namedChecks) {
    refusal = run(subject)
    steps.push({ check, passed: !refusal })
    if (refusal) break
  }
  const [ask] = subject.asks
  const rule = refusal ? refusal.rule : (ask?.rule ?? subject.rule)
  const standard = ask ? `The rule ${rule} asks for a person.` : `Allowed by the rule ${rule}.`
  return {
    decision: refusal ? 'deny' : ask ? 'ask' : 'allow',
    code: refusal?.code,
    rule,
    message: (refusal ?? ask ?? subject).message ?? standard,
    digest: subject.digest,
    retryAfter: refusal?.retryAfter,
    resource: subject.resource,
    cost: subject.cost,
    policyVersion: world.org.policyVersion,
    checks: steps,
    trace: subject.trace,
  }
}

/**
 * Whether every task and agent in a task's chain holds a grant. `resource` may be a pattern, which must be held whole.
 * Without it, a grant on any resource will do.
 */
export function holdsGrant(world: World, taskId: string, operation: string, resource?: string): boolean {
  const chain = chainOf(world, world.need('task', taskId))
  const needed = resource === undefined ? [operationIsGranted] : grantChecks
  return !firstRefusal(needed, { world, chain, operation, resource, external: undefined })
}
