import { ActionInput, type ActionView, type Answer, Problem, Resource } from '@leasegate/contract'
import type { AskAnswer, AskInput } from '@leasegate/contract/machines'
import {
  approveAction,
  type Caller,
  leaseAction,
  rejectAction,
  requestAction,
  reviewAction,
  type Shown,
  type World,
} from '@leasegate/ledger'
import { machineIdOf } from './machines.ts'

const toAskAnswer = ({ id, decision, message, approval }: Answer): AskAnswer => ({
  id,
  decision,
  message,
  url: approval?.url,
})

/** A hook cannot tell how the call went, so its lease ends `unreported` the moment it is given. */
export function openAsk(world: World, caller: Caller, { rule, command, ...details }: AskInput): AskAnswer {
  const machine = world.need('key', machineIdOf(caller)).name
  const resource = Resource.safeParse(details.repository).data
  const input = ActionInput.parse({ operation: `coding.${rule}`, resource, args: { command, machine, ...details } })
  return toAskAnswer(requestAction(world, caller, input, 'unreported'))
}

export const resumeAsk = (world: World, caller: Caller, id: string): AskAnswer =>
  toAskAnswer(leaseAction(world, caller, id, undefined, 'unreported'))

/** Lets a member whose role approves nothing else answer what their own machine asked them. */
export function answerOwnAsk(world: World, caller: Caller, shown: Shown & { approve: boolean }): ActionView {
  const isOwn = reviewAction(world, caller, shown.id).requirements.some(
    ({ member, ineligible }) => member && !ineligible,
  )
  if (!isOwn) throw new Problem('FORBIDDEN', 'Your machine did not ask you this.')
  return shown.approve ? approveAction(world, caller, shown) : rejectAction(world, caller, shown)
}
