import { refundOperation, refundRules } from '@leasegate/studio/templates'
import { afterAll } from 'vitest'
import { startTestGate } from '../src/testing.ts'

export const policy = `
version: 1
internalRecipients: ["*@example.com"]
operations:
  tickets.read:    { effect: read, marks: [untrusted] }
  customers.read:  { effect: read, marks: [sensitive] }
  orders.read:     { effect: read, cost: '3' }
  notes.write:     { effect: write }
  email.send:      { effect: write, recipients: args.to, redact: [args.body] }
  deploy.release:  { effect: write, resource: 'args.environment + "/" + args.service' }
${refundOperation}
rules:
  - { id: reads, operation: [tickets.read, customers.read, orders.read], decision: allow }
  - { id: notes, operation: notes.write, decision: allow }
  - { id: mail, operation: email.send, decision: allow }
${refundRules}
    approval: { count: 1, expires: 1h }
  - { id: releases, operation: deploy.*, decision: ask }
`

export const refund = (amount, more = {}) => ({ operation: 'payments.refund', args: { order: '7', amount }, ...more })

/** A gate whose clock moves only when the test moves it, and a fresh organization for each test. */
export async function setUpGate(env = {}) {
  let nowMs = Date.now()
  const gate = await startTestGate({ clock: () => nowMs, env })
  afterAll(() => gate.close())

  /** The calls of one credential. Each resolves to the response's body, with `status` added to a problem's. */
  const client = (token, via = gate) => {
    const call = async (method, path, body) => (await via.call(token, method, `/v1${path}`, body)).body
    const post = (path, body) => call('POST', path, body)
    return {
      token,
      call,
      post,
      get: (path) => call('GET', path),
      ask: (body) => post('/actions', body),
      lease: (id, body) => post(`/actions/${id}/lease`, body),
      renew: ({ id, lease }) => post(`/actions/${id}/renew`, { lease: lease.token }),
      settle: ({ id, lease }, outcome, more) => post(`/actions/${id}/settle`, { lease: lease.token, outcome, ...more }),
      async task(body = {}) {
        const task = await post('/tasks', body)
        if (!task.token) throw new Error(task.detail)
        return {
          ...client(task.token, via),
          id: task.id,
          view: task,
          usage: async () => (await call('GET', `/tasks/${task.id}`)).usage,
        }
      },
    }
  }

  async function newOrg(source = policy, agentFields = {}) {
    const org = await gate.createOrg()
    await org.setPolicy(source)
    const agent = client(await org.addAgent('support', { recipients: ['*'], ...agentFields }))
    const events = async (type) =>
      (await org.db.event.findMany({ where: { type }, orderBy: { seq: 'asc' } })).map(({ body }) => JSON.parse(body))
    return { org, agent, admin: client(org.adminKey), owner: org.owner, events }
  }

  return { gate, client, newOrg, advance: (seconds) => (nowMs += seconds * 1000) }
}
