import { voidApprovals } from '@leasegate/ledger'
import { expect, test } from 'vitest'
import { refund, setUpGate } from './setup.ts'

const { gate, client, newOrg, advance } = await setUpGate()

/** More than the passes that a group may take, were it to load one record in each. */
const MANY = 120

async function tasksThatAsked(request) {
  const setup = await newOrg()
  await setup.owner.run((world) => {
    world.edit('org', 'org').settings = { ...world.org.settings, maxOpenApprovals: MANY }
    world.record('test.prepared', {})
  })
  await Promise.all(Array.from({ length: MANY }, async () => (await setup.agent.task()).ask(request)))
  await gate.stop()
  await gate.start()
  return { ...setup, count: (state) => setup.org.db.action.count({ where: { state } }) }
}

test.each([
  ['reads', { operation: 'orders.read' }],
  ['approvals', refund(9000)],
])('after a restart, an organization goes on although the %s of many tasks have expired', async (_, request) => {
  const { agent, count } = await tasksThatAsked(request)
  advance(2 * 3600)
  expect(await agent.ask(refund(100))).toMatchObject({ decision: 'allow' })
  expect(await count('expired')).toBe(MANY)
})

test('after a restart, narrowing an agent closes the approvals of many tasks', async () => {
  const { admin, count } = await tasksThatAsked(refund(9000))
  expect(await admin.call('PUT', '/agents/support', { grants: [] })).toMatchObject({ grants: [] })
  expect(await count('denied')).toBe(MANY)
})

test('a process with nothing cached voids the approvals of many tasks', async () => {
  const { org, count } = await tasksThatAsked(refund(9000))
  await gate.ledger.run(org.id, (world) => voidApprovals(world, '*', 'A test.'))
  expect(await count('expired')).toBe(MANY)
})

test('a full batch that is sent again to another gate gets the same leases', async () => {
  const { agent } = await newOrg()
  const actions = Array.from({ length: 100 }, (_, n) => refund(n + 1, { attempt: `a${n}` }))
  const { results } = await agent.post('/actions/batch', { actions })
  expect(results.filter(({ lease }) => lease)).toHaveLength(100)
  expect(await client(agent.token, await gate.addGate()).post('/actions/batch', { actions })).toEqual({ results })
})
