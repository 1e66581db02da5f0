import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { emptyPolicy } from '../src/index.ts'
import { containsPattern, containsRecipient, matchesPattern, matchesRecipient } from '../src/patterns.ts'
import { agent, facts, policyOf } from './policies.ts'

const refunds = policyOf(readFileSync(new URL('fixtures/refunds.yaml', import.meta.url), 'utf8'))

describe('derive', () => {
  const refund = refunds.operation('payments.refund')

  test('gives the resource and the cost', () => {
    const derived = { ok: true, resource: 'orders/7', cost: 900, recipients: undefined, identity: undefined }
    expect(refund.derive({ order: '7', amount: 900 }, undefined)).toEqual(derived)
    expect(refund.derive({ order: '7', amount: 900 }, 'orders/7')).toEqual(derived)
  })

  test.each([
    [{ order: '7', amount: '900' }, undefined, 'ARGUMENTS_INVALID'],
    [{ order: '../admin', amount: 1 }, undefined, 'ARGUMENTS_INVALID'],
    [{ order: '7', amount: 1 }, 'orders/8', 'RESOURCE_MISMATCH'],
    [{ order: '7', amount: -1 }, undefined, 'POLICY_ERROR'],
  ])('refuses %j on %s with %s', (args, resource, code) => {
    expect(refund.derive(args, resource)).toMatchObject({ ok: false, code })
  })

  test('recipients are bare and in lower case', () => {
    const send = (to) => refunds.operation('email.send').derive({ to }, undefined)
    expect(send('Ada@Example.com').recipients).toEqual(['ada@example.com'])
    expect(send(['a@x.example', 'host.example']).recipients).toEqual(['a@x.example', 'host.example'])
    for (const to of ['a@x.example, b@y.example', 'Ada <a@x.example>', [], [['a@x.example']], 7, '\u212A@x.example']) {
      expect(send(to).code).toBe('RECIPIENT_DENIED')
    }
  })

  test('an identity does not depend on the order of keys', () => {
    const operation = policyOf('version: 1\noperations: { a: { identity: "[args.to, 1]", cost: 2 } }').operation('a')
    const first = operation.derive({ to: { x: 1, y: 2 }, note: 'a' }, undefined)
    expect(first).toMatchObject({ identity: '[{"x":1,"y":2},1]', cost: 2 })
    expect(operation.derive({ to: { y: 2, x: 1 }, note: 'b' }, undefined)).toEqual(first)
  })
})

describe('evaluate', () => {
  test('the amount decides between allow, ask and deny', () => {
    const verdict = (amount) => refunds.evaluate(facts('payments.refund', { amount }))
    expect(verdict(5000)).toMatchObject({ decision: 'allow', rule: 'small-refunds' })
    expect(verdict(5001).asks).toEqual([
      {
        rule: 'large-refunds',
        message: 'Refunds above $50 need a person',
        count: 1,
        expiresMs: 3_600_000,
        exclude: [],
      },
    ])
    expect(verdict(50_001)).toMatchObject({ decision: 'deny', code: 'POLICY_DENIED', rule: undefined })
  })

  const policy = policyOf(`version: 1
operations: { deploy: }
rules:
  - { id: trusted, operation: deploy, when: agent.trust == "high", decision: allow }
  - { id: forced, operation: "*", when: args.force, decision: deny }
`)

  test('a task gains nothing by delegating, and the trace shows why', () => {
    const trace = []
    const chain = [agent('intern'), agent('release', 'high')]
    expect(policy.evaluate(facts('deploy', { force: false }, { chain }), trace)).toMatchObject({
      decision: 'deny',
      agent: 'intern',
    })
    expect(trace.map((step) => `${step.agent} ${step.rule}:${step.line} ${step.result}`)).toEqual([
      'intern trusted:4 unmatched',
      'intern forced:5 unmatched',
      'release trusted:4 matched',
      'release forced:5 unmatched',
    ])
    expect(policy.evaluate(facts('deploy', { force: false }, { chain: chain.slice(1) })).decision).toBe('allow')
  })

  test.each([{}, { force: 'no' }])('a rule that fails on %j denies, though another allows', (args) => {
    const verdict = policy.evaluate(facts('deploy', args, { chain: [agent('release', 'high')] }))
    expect(verdict).toMatchObject({ decision: 'deny', code: 'POLICY_ERROR', rule: 'forced' })
  })

  test('an empty chain and an empty policy allow nothing', () => {
    expect(refunds.evaluate(facts('tickets.read', {}, { chain: [] })).decision).toBe('deny')
    expect(emptyPolicy.evaluate(facts('memory.read')).decision).toBe('deny')
  })
})

test('the catalogue holds built-in, declared and registered operations', () => {
  const effects = ['shell.exec', 'memory.read', 'coding.bash', 'constructor', 'mcp.git.push'].map(
    (name) => emptyPolicy.operation(name)?.effect,
  )
  expect(effects).toEqual(['write', 'read', 'write', undefined, undefined])

  const registered = { effect: 'read', marks: ['untrusted'], schema: { required: ['id'] } }
  const policy = policyOf('version: 1\noperations: { mcp.crm.get: { marks: sensitive, redact: ["args.cards[*].n"] } }')
  const operation = policy.operation('mcp.crm.get', registered)
  expect(operation).toMatchObject({ effect: 'read', marks: ['sensitive', 'untrusted'], redact: [['cards', '*', 'n']] })
  expect([operation.derive({}, undefined).code, operation.derive({ id: 1 }, undefined).ok]).toEqual([
    'ARGUMENTS_INVALID',
    true,
  ])
  expect(policy.operation('mcp.crm.get', registered)).toBe(operation)
})

test('limits are found by operation', () => {
  expect(refunds.limitsFor('payments.refund')).toMatchObject([
    { id: 'daily-refunds', per: 'agent', windowMs: 86_400_000, cost: 200_000, decision: 'deny' },
    { id: 'many-refunds', per: 'resource', calls: 3, decision: 'ask', ask: { rule: 'many-refunds', count: 1 } },
  ])
  expect(refunds.limitsFor('email.send')).toEqual([])
})

test('a probe keeps to its address, and concludes only from clear evidence', () => {
  const { probe } = policyOf(`version: 1
operations:
  pay:
    probe:
      url: https://pay.example/refunds/{idempotencyKey}
      succeeded: status == 200 && body.state == "done"
      failed: status == 404
      cost: body.amount
`).operation('pay')
  expect(probe.url({ id: 'act_1', idempotencyKey: '../a?b' })).toBe('https://pay.example/refunds/..%2Fa%3Fb')
  expect(() => probe.url({ id: 'act_1', idempotencyKey: '..' })).toThrow(/no idempotencyKey/)
  expect(probe.read({ status: 200, body: { state: 'done', amount: 7 } })).toEqual({ outcome: 'succeeded', cost: 7 })
  expect(probe.read({ status: 404, body: undefined })).toEqual({ outcome: 'failed' })
  for (const body of [{ state: 'queued' }, { state: 'done' }, 'text'])
    expect(probe.read({ status: 200, body })).toBeUndefined()
})

test('patterns match and contain', () => {
  expect([matchesPattern('a/*', 'a/b'), matchesPattern('*', undefined), containsPattern('a*', 'ab*')]).not.toContain(
    false,
  )
  expect([
    matchesPattern('a/*', undefined),
    matchesPattern('a', 'ab'),
    containsPattern('ab*', 'a*'),
    containsPattern('a', 'a*'),
  ]).not.toContain(true)
  expect([
    matchesRecipient('*@x.com', 'a@x.com'),
    containsRecipient('*', '*@x.com'),
    containsRecipient('*@x.com', '*@x.com'),
  ]).not.toContain(false)
  for (const other of ['a@sub.x.com', 'a@evilx.com', 'x.com', '*'])
    expect(containsRecipient('*@x.com', other)).toBe(false)
})
