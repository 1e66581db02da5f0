import { type ActionInput, Problem } from '@leasegate/contract'
import type { Case } from './cases.ts'
import type { Action } from './records.ts'
import { current } from './transitions.ts'

const attemptId = (taskId: string, attempt: string): string => `${taskId}:${attempt}`

/** A request with a key is found by the key alone, which saves a row on every lease. */
function retryId({ chain: { task } }: Case, { idempotencyKey, attempt }: ActionInput): string | undefined {
  if (idempotencyKey !== undefined) return `${task.agent}/${idempotencyKey}`
  return attempt === undefined ? undefined : attemptId(task.id, attempt)
}

export function sameAttempt(action: Readonly<Action>, attempt: string | undefined): boolean {
  return attempt !== undefined && action.attempt === attempt
}

/** The action that this request repeats, if it does. */
export function earlierAction(subject: Case, input: ActionInput): Readonly<Action> | undefined {
  const { world, chain, digest } = subject
  const actionOf = (id: string | undefined): Readonly<Action> | undefined => {
    const known = id === undefined ? undefined : world.get('idempotency', id)
    return known && world.get('action', known.actionId)
  }
  let action = actionOf(retryId(subject, input))
  if (!action) return undefined
  if (input.attempt !== undefined && action.attempt !== input.attempt) {
    action = actionOf(attemptId(chain.task.id, input.attempt)) ?? action
  }
  if (action.digest !== digest) {
    const name = input.idempotencyKey === undefined ? 'attempt' : 'idempotency key'
    throw new Problem('IDEMPOTENCY_CONFLICT', `This ${name} was used with another operation, resource or arguments.`)
  }
  return current(world, action)
}

/** Points the request's key at an action. The attempt of the action that it pointed at gets a row of its own. */
export function remember(subject: Case, input: ActionInput, actionId: string, earlier?: Readonly<Action>): void {
  const { world } = subject
  const point = (id: string, target: string): void => {
    if (world.get('idempotency', id)) world.edit('idempotency', id).actionId = target
    else world.add('idempotency', { id, actionId: target })
  }
  const id = retryId(subject, input)
  if (earlier?.attempt !== undefined) point(attemptId(earlier.taskId, earlier.attempt), earlier.id)
  if (id !== undefined) point(id, actionId)
}
