import { ActionInput, type Effect, notFound, Problem } from '@leasegate/contract'
import { type AccessDecision, Evaluation, type Evaluations } from '@leasegate/contract/authzen'
import { actingTask, asTask, type Caller, can, checkAction, getAgent, getTask, type World } from '@leasegate/ledger'
import type { z } from 'zod'

const explain = ({ issues }: z.ZodError): string =>
  issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ')

const refusal = (status: number, message: string): AccessDecision => ({
  decision: false,
  context: { error: { status, message } },
})

/** Whose authority is in question: the agent or task that the subject names, and for any other subject the caller. */
function askerFor(world: World, caller: Caller, { type, id }: Evaluation['subject']): Caller {
  if (type === 'task') return asTask(world, getTask(world, caller, id).id)
  if (!can(caller, 'act')) {
    if (type === 'agent') return asTask(world, getAgent(world, id).standingTask)
    throw new Problem('REQUEST_INVALID', 'With an admin key, the subject must be of the type "agent" or "task".')
  }
  if (type === 'agent' && actingTask(world, caller).agent !== id) throw notFound('agent')
  return caller
}

function effectOf({ subject, action, resource, context }: Evaluation): Effect {
  const isOurs = subject.type === 'agent' || subject.type === 'task'
  const args = isOurs ? action.properties : { ...action.properties, subject, resource, context: context ?? {} }
  return { operation: action.name, resource: resource.id || undefined, args }
}

/** `POST /v1/check` in AuthZEN's form. Only an allow is `true`. */
export function evaluate(world: World, caller: Caller, evaluation: Evaluation): AccessDecision {
  const effect = ActionInput.safeParse(effectOf(evaluation))
  if (!effect.success) return refusal(400, explain(effect.error))
  try {
    const { decision, code, rule, message } = checkAction(
      world,
      askerFor(world, caller, evaluation.subject),
      effect.data,
    )
    return { decision: decision === 'allow', context: { verdict: decision, code, rule, reason: message } }
  } catch (error) {
    if (error instanceof Problem) return refusal(error.status, error.message)
    throw error
  }
}

const STOPS_AT = { execute_all: undefined, deny_on_first_deny: false, permit_on_first_permit: true }

export function evaluateAll(
  world: World,
  caller: Caller,
  { evaluations: items, options, ...defaults }: Evaluations,
): AccessDecision | { evaluations: AccessDecision[] } {
  if (items.length === 0) {
    const single = Evaluation.safeParse(defaults)
    if (!single.success) throw new Problem('REQUEST_INVALID', explain(single.error))
    return evaluate(world, caller, single.data)
  }
  const evaluations: AccessDecision[] = []
  for (const item of items) {
    const merged = Evaluation.safeParse({ ...defaults, ...item })
    const result = merged.success ? evaluate(world, caller, merged.data) : refusal(400, explain(merged.error))
    evaluations.push(result)
    if (result.decision === STOPS_AT[options?.evaluations_semantic ?? 'execute_all']) break
  }
  return { evaluations }
}
