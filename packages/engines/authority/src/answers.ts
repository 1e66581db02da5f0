import type { ActionView, Answer, Args, Decision } from '@leasegate/contract'
import type { Refusal } from './chain.ts'
import { leaseToken } from './lease-tokens.ts'
import { isOpen } from './queries.ts'
import type { Action } from './records.ts'
import { iso } from './time.ts'
import { loggable } from './transitions.ts'
import type { World } from './world.ts'

function decisionOf(action: Readonly<Action>): Decision {
  if (action.leasedAt !== undefined) return 'allow'
  return isOpen(action) ? 'ask' : 'deny'
}

/** What a decision says when its rule has no message of its own. */
export const standardMessage = (decision: 'allow' | 'ask', rule: string | undefined): string =>
  decision === 'ask' ? `The rule ${rule} asks for a person.` : `Allowed by the rule ${rule}.`

function messageOf(world: World, action: Readonly<Action>): string {
  const { id, state, message, rule } = action
  if (state === 'approved') return 'A person approved this action. Lease it to perform it.'
  if (state === 'unknown') return 'Nobody knows whether this action happened. Do not retry until it is reconciled.'
  if (state === 'pending') {
    const why = message ? message.replace(/(?<![.!?])$/, '.') : standardMessage('ask', rule)
    return `${why} Do not perform it yet: wait for approval at ${world.link(`actions/${id}`)}`
  }
  return message ?? (action.decision === 'ask' ? 'Approved by a person.' : standardMessage('allow', rule))
}

function approvalOf(world: World, action: Readonly<Action>): Answer['approval'] {
  return isOpen(action) ? { url: world.link(`actions/${action.id}`), expiresAt: iso(action.dueAt ?? 0) } : undefined
}

function correctionOf(world: World, { state, eventSeqs }: Readonly<Action>): Args | undefined {
  return state === 'rejected' ? world.recorded<'action.rejected'>(eventSeqs.at(-1))?.correctedArgs : undefined
}

/** Hands over the lease. */
export function allowed(world: World, action: Readonly<Action>, resource: string | undefined): Answer {
  const { id, state, rule, digest, dueAt } = action
  return {
    id,
    decision: 'allow',
    state,
    rule,
    message: messageOf(world, action),
    digest,
    effect: action.write ? 'write' : 'read',
    resource,
    lease:
      dueAt === undefined
        ? undefined
        : { token: leaseToken(world, action), expiresAt: iso(dueAt), seconds: (dueAt - world.now) / 1000 },
  }
}

/** For an action that has never been leased: an ask, or the denial that ended it. */
export function unleased(world: World, action: Readonly<Action>, retryAfter?: number): Answer {
  const { id, state, code, rule, digest } = action
  return {
    id,
    decision: isOpen(action) ? 'ask' : 'deny',
    state,
    code,
    rule,
    message: messageOf(world, action),
    digest,
    retryAfter,
    approval: approvalOf(world, action),
    correctedArgs: correctionOf(world, action),
  }
}

/** A denial that leaves the action as it was. It is logged apart from the action's story, which stays bounded. */
export function refused(world: World, { id, state, digest }: Readonly<Action>, refusal: Refusal): Answer {
  const { code, rule, retryAfter } = refusal
  const message = loggable(refusal.message)
  world.record('action.refused', { action: id, code, message })
  return { id, decision: 'deny', state, code, rule, message, digest, retryAfter }
}

export function used({ state }: Readonly<Action>): Refusal {
  return {
    code: 'ACTION_USED',
    message: `This action has been leased before, and is ${state}. Do not perform it again.`,
  }
}

export function actionView(world: World, action: Readonly<Action>): ActionView {
  const { id, state, code, rule, digest, agent, operation, resource, resourceVersion, cost, charged } = action
  return {
    id,
    decision: decisionOf(action),
    state,
    code,
    rule,
    message: messageOf(world, action),
    digest,
    approval: approvalOf(world, action),
    correctedArgs: correctionOf(world, action),
    task: action.taskId,
    agent,
    operation,
    resource,
    resourceVersion,
    idempotencyKey: action.idempotencyKey,
    audience: action.audience,
    cost,
    charged,
    outcomeSource: action.outcomeSource,
    excess: (charged ?? 0) > cost || undefined,
    contradicted: action.contradicted,
    createdAt: iso(action.createdAt),
    leasedAt: iso(action.leasedAt),
    expiresAt: iso(action.dueAt),
    endedAt: iso(action.endedAt),
  }
}
