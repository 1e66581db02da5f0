import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { setUpGate } from './setup.ts'

const { gate, newOrg } = await setUpGate()
const data = process.env.LEASEGATE_TEST_DATA

const policy = `
version: 1
operations:
  payments.refund:
    effect: write
    cost: args.amount
    schema: { type: object, additionalProperties: false, properties: { amount: { type: integer } } }
rules:
  - { id: small, operation: payments.refund, when: args.amount <= 50, decision: allow }
  - { id: large, operation: payments.refund, when: args.amount > 50 && args.amount <= 500, decision: ask }
`
const refund = (amount, subject = { type: 'agent', id: 'bot' }) => ({
  subject,
  action: { name: 'payments.refund', properties: { amount } },
  resource: { type: 'order', id: 'orders/7' },
})
const evaluate = async (token, body) => (await gate.call(token, 'POST', '/access/v1/evaluation', body)).body
const evaluateAll = async (token, body) => (await gate.call(token, 'POST', '/access/v1/evaluations', body)).body

test('only an allow is true, and evaluating spends and opens nothing', async () => {
  const { key, task, actions } = await newOrg(policy)
  const { token } = await task({ budget: { calls: 1 } })
  for (const credential of [key, token, token]) {
    expect(await evaluate(credential, { ...refund(10), unknown: 1 })).toMatchObject({ decision: true })
  }
  expect(await evaluate(key, refund(100))).toMatchObject({
    decision: false,
    context: { verdict: 'ask', rule: 'large' },
  })
  expect(await evaluate(key, refund(900))).toMatchObject({ decision: false, context: { code: 'POLICY_DENIED' } })
  expect(await actions()).toEqual([])
})

test("a subject is judged by its own grants, and nobody can ask with another agent's", async () => {
  const { org, key, task } = await newOrg(policy)
  const narrowKey = await org.addAgent('narrow', { grants: [] })
  const narrowTask = await task({ grants: [{ operation: 'payments.refund', resource: 'orders/8' }] })
  const decision = async (token, subject) => (await evaluate(token, refund(10, subject))).decision
  expect(await decision(org.adminKey, { type: 'agent', id: 'bot' })).toBe(true)
  expect(await decision(org.adminKey, { type: 'agent', id: 'narrow' })).toBe(false)
  expect(await decision(narrowKey, { type: 'agent', id: 'bot' })).toBe(false)
  expect(await decision(key, { type: 'task', id: narrowTask.id })).toBe(false)
  const wide = { type: 'task', id: (await task()).id }
  expect(await decision(key, wide)).toBe(true)
  expect(await decision(narrowTask.token, wide)).toBe(false)
  expect(await decision((await newOrg(policy)).org.adminKey, wide)).toBe(false)
})

test('a batch takes defaults, stops as its semantic says, and fails items one by one', async () => {
  const { key } = await newOrg(policy)
  const { subject, resource } = refund(0)
  const evaluations = [10, 900, 20].map((amount) => ({ action: refund(amount).action }))
  const decisions = async (more) =>
    (await evaluateAll(key, { subject, resource, evaluations, ...more })).evaluations.map(({ decision }) => decision)
  expect(await decisions({})).toEqual([true, false, true])
  expect(await decisions({ options: { evaluations_semantic: 'deny_on_first_deny' } })).toEqual([true, false])
  expect(await decisions({ options: { evaluations_semantic: 'permit_on_first_permit' } })).toEqual([true])
  expect(await decisions({ evaluations: [{}, evaluations[0]] })).toEqual([false, true])
  expect(await evaluateAll(key, { ...refund(10), evaluations: [] })).toMatchObject({ decision: true })
})

test('errors have their status and echo the request id, and discovery names the endpoints', async () => {
  const { org, key } = await newOrg(policy)
  const { policy_decision_point, access_evaluation_endpoint } = (
    await gate.call(undefined, 'GET', '/.well-known/authzen-configuration')
  ).body
  const url = access_evaluation_endpoint.replace(policy_decision_point, gate.url)
  const receiver = await gate.call(org.adminKey, 'POST', '/v1/keys', { kind: 'receiver', name: 'bank' })
  for (const [token, body, status] of [
    [key, refund(10), 200],
    [key, { ...refund(10), subject: undefined }, 400],
    ['wrong', refund(10), 401],
    [receiver.body.key, refund(10), 403],
  ]) {
    const headers = { authorization: `Bearer ${token}`, 'x-request-id': 'r-1' }
    const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) })
    expect([response.status, response.headers.get('x-request-id')]).toEqual([status, 'r-1'])
  }
})

test.skipIf(!data)(
  "the OpenID Foundation's interop vectors pass with an ordinary policy (needs LEASEGATE_TEST_DATA)",
  async () => {
    const read = (name) => JSON.parse(readFileSync(`${data}/authzen/${name}.json`, 'utf8'))
    const users = read('todo-users')
    const holders = (roles) => Object.keys(users).filter((id) => roles.some((role) => users[id].roles.includes(role)))
    const has = (...roles) => `args.subject.id in ${JSON.stringify(holders(roles))}`
    const emails = JSON.stringify(Object.fromEntries(Object.entries(users).map(([id, { email }]) => [id, email])))
    const owns = `${has('editor')} && args.resource.properties.ownerID == ${emails}[args.subject.id]`
    const allowed = {
      can_read_user: 'true',
      can_read_todos: 'true',
      can_create_todo: has('admin', 'editor'),
      can_update_todo: `${has('evil_genius')} || ${owns}`,
      can_delete_todo: `${has('admin')} || ${owns}`,
      GET: 'true',
      POST: has('admin', 'editor'),
      PUT: has('evil_genius', 'editor'),
      DELETE: has('admin', 'editor'),
    }
    const { key } = await newOrg(
      JSON.stringify({
        version: 1,
        operations: Object.fromEntries(Object.keys(allowed).map((name) => [name, {}])),
        rules: Object.entries(allowed).map(([id, when]) => ({ id, operation: id, when, decision: 'allow' })),
      }),
    )
    const todo = read('todo-decisions-1_0-02')
    const singles = [...todo.evaluation, ...read('gateway-decisions').evaluation]
    expect([singles.length, todo.evaluations.length]).toEqual([65, 3])
    for (const { request, expected } of singles) expect((await evaluate(key, request)).decision).toBe(expected)
    for (const { request, expected } of todo.evaluations) {
      expect((await evaluateAll(key, request)).evaluations).toMatchObject(expected)
    }
  },
)
