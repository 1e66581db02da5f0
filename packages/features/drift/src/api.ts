import { notFound, Problem } from '@leasegate/contract'
import type { InspectionAnswer, InspectionInput } from '@leasegate/contract/drift'
import { actingTask, type Caller, getAction, getOperation, isGranted, type World } from '@leasegate/ledger'
import type { Drift, Visitor } from './drift.ts'

/** Inspections feed an operation's baseline and alarms, so a caller must be able to make the call that it reports. */
function visitorOf(world: World, caller: Caller, { operation, phase, actionId }: InspectionInput) {
  const { id, agent } = actingTask(world, caller)
  if (phase === 'response') {
    if (!actionId) throw new Problem('REQUEST_INVALID', 'A response needs its actionId.')
    getAction(world, caller, actionId)
    const action = world.need('action', actionId)
    if (action.taskId !== id || action.operation !== operation) throw notFound('action')
    if (action.state !== 'leased') throw new Problem('CONFLICT', 'A response is inspected under its lease.')
  }
  const mayCall =
    phase === 'response' || (getOperation(world, operation) !== undefined && isGranted(world, caller, operation))
  const visitor: Visitor = { orgId: world.head.org, agent, version: world.org.catalogueVersion ?? 0 }
  return { visitor, mayCall, isRelayed: world.get('registration', operation) !== undefined }
}

/** An inspection for code that makes the call itself. `admitRelayed` rejects unless a gateway's operation runs there too. */
export async function inspectForCaller(
  drift: Drift,
  run: <Result>(command: (world: World, caller: Caller) => Result) => Promise<Exclude<Result, Problem>>,
  input: InspectionInput,
  admitRelayed: () => Promise<unknown>,
): Promise<InspectionAnswer> {
  const { operation, phase, body, request, actionId = '', check } = input
  const { visitor, mayCall, isRelayed } = await run((world, caller) => visitorOf(world, caller, input))
  // The decision that follows will refuse it, and say why.
  if (!mayCall) return { mode: 'strict', detection: 'not_inspected', handling: 'passed', findings: [] }
  if (isRelayed) await admitRelayed()
  const call = await drift.begin(visitor, operation)
  if (phase === 'response') {
    if (request !== undefined && typeof check !== 'object') call.teach(request)
    return call.response(body, actionId, { check, request })
  }
  const answer = await call.request(body, check)
  if (answer.handling !== 'halted') call.decided(undefined, false)
  return answer
}
