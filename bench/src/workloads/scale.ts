import { setTimeout as sleep } from 'node:timers/promises'
import { approveAction } from '@leasegate/ledger'
import { addTenant, leaseLoad, measure, RULES, type Tenant } from '../leasing.ts'
import { figure, median, type Options, type Row } from '../report.ts'
import { requestsFor } from '../scenario.ts'
import { rateRow, shape } from '../shape.ts'
import { type Stack, startStack } from '../stack.ts'

const requests = requestsFor(RULES)

const one = (options?: Parameters<typeof addTenant>[1]) => async (stack: Stack) => [await addTenant(stack, options)]

/** Each request has a task of its own, under a shared parent and root. */
async function manyTasks(stack: Stack): Promise<Tenant[]> {
  const { org, token } = await addTenant(stack, { depth: 2 })
  const child = () => stack.gates[0].call(token, 'POST', '/v1/tasks', { budget: { calls: 1e6 } })
  return Array.fromAsync(requests, async () => ({ org, token: (await child()).body.token }))
}

/** Every write must then be told apart from those that may already have happened. */
async function withUnknowns(stack: Stack): Promise<Tenant[]> {
  const tenant = await addTenant(stack)
  const call = (path: string, body: object) => stack.gates[0].call(tenant.token, 'POST', `/v1/actions${path}`, body)
  for (const request of requests.slice(0, 100)) {
    const { id, lease } = (await call('', { ...request, resource: `${request.resource}-lost` })).body
    await call(`/${id}/settle`, { lease: lease.token, outcome: 'unknown' })
  }
  return [tenant]
}

/** One organization, with half of the connections on each of two gates. */
async function overTwoGates(seconds: number): Promise<Row> {
  await using stack = await startStack({ gates: 2 })
  const load = leaseLoad(stack, [await addTenant(stack)], requests, seconds)
  const [usual] = await measure(load)
  const halves = await Promise.all(
    stack.gates.map(({ url }) => measure({ ...load, url: `${url}/v1/actions`, connections: 32 })),
  )
  const both = halves.reduce((sum, [{ perSecond }]) => sum + perSecond, 0)
  return rateRow('one organization on two gates', both, usual.perSecond)
}

/** From the approval's command, in another process, until the waiting agent has its lease. */
async function approvalToLease(): Promise<Row> {
  await using stack = await startStack()
  const org = await stack.createOrg()
  await org.setPolicy(
    '{ version: 1, operations: { now: {}, later: {} }, rules: [{ id: a, operation: now, decision: allow }, { id: b, operation: later, decision: ask }] }',
  )
  const key = await org.addAgent('bench')
  const call = async (method: string, path: string, body?: object) =>
    (await stack.gates[0].call(key, method, `/v1/actions${path}`, body)).body
  const [plain, approved]: [number[], number[]] = [[], []]
  for (let round = 0; round < 300; round++) {
    let startedAt = performance.now()
    await call('POST', '', { operation: 'now', args: { round } })
    plain.push(performance.now() - startedAt)
    const shown = await call('POST', '', { operation: 'later', args: { round } })
    const leasing = call('GET', `/${shown.id}?wait=30`).then(() => call('POST', `/${shown.id}/lease`))
    await sleep(10)
    startedAt = performance.now()
    await org.owner.run((world, caller) => approveAction(world, caller, shown))
    if (!(await leasing).lease) throw new Error('The approved action was not leased')
    approved.push(performance.now() - startedAt)
  }
  const [ours, lease] = [median(approved), median(plain)]
  return {
    work: 'From approval to lease, p50',
    ours: figure(ours, ' ms'),
    peer: `one lease ${figure(lease, ' ms')}`,
    ratio: ours / lease,
    atMost: 20,
  }
}

export default async function scale({ seconds }: Options): Promise<Row[]> {
  return [
    await shape('1,000 tasks', seconds, manyTasks),
    await shape('100 unknown outcomes waiting', seconds, withUnknowns),
    { ...(await shape('2,000 rules', seconds, one({ rules: 2000 }), requestsFor(2000))), atLeast: 0.7 },
    await shape('tasks 32 deep', seconds, one({ depth: 33 })),
    await shape('8 KiB of arguments', seconds, one(), requestsFor(RULES, { noteBytes: 8192 })),
    await overTwoGates(seconds),
    await approvalToLease(),
  ]
}
