// What both SDKs must do. Each scenario has its own agent; `effects` counts every run of a handler.
const SMALL = 900
const LARGE = 12_000
const HUGE = 90_000

export const scenarios = {
  async 'an allowed call runs once and is settled'({ call, refund, effects, action, expect }) {
    const command = refund(SMALL, { options: { idempotencyKey: 'one', resourceVersion: 'v3' } })
    expect(await call(command)).toEqual({ result: 'done' })
    const resource = `orders/${command.args.order}`
    expect(effects()).toMatchObject([{ args: command.args, idempotencyKey: 'one', resource, resourceVersion: 'v3' }])
    expect(await action(effects()[0])).toMatchObject({ state: 'succeeded', charged: SMALL })
    expect(await call(command)).toMatchObject({ error: 'DeniedError', code: 'ACTION_USED' })
    expect(effects()).toHaveLength(1)
  },

  async 'a denied call does not run'({ call, refund, effects, expect }) {
    const denied = await call(refund(HUGE))
    expect(denied).toMatchObject({ error: 'DeniedError', code: 'POLICY_DENIED' })
    expect(denied.message).toContain('Ask finance')
    expect(effects()).toEqual([])
  },

  async 'an approved call runs what was approved, though the caller changes its arguments'(scene) {
    const { start, gate, effects, expect } = scene
    const run = start({ operation: 'deploy.release', args: { target: { revision: 'r18' } }, tamper: true })
    const { actionId, url } = await run.first('approval')
    expect(url).toContain(actionId)
    expect(effects()).toEqual([])
    await gate.approve(actionId)
    expect(await run.end()).toEqual({ result: 'done' })
    expect(effects()).toMatchObject([{ actionId, args: { target: { revision: 'r18' } } }])
  },

  async "a rejection's reason reaches the caller"({ start, refund, gate, effects, expect }) {
    const run = start(refund(LARGE))
    await gate.reject((await run.first('approval')).actionId, 'Already refunded by hand')
    const message = expect.stringContaining('Already refunded by hand')
    expect(await run.end()).toMatchObject({ error: 'DeniedError', code: 'APPROVAL_REJECTED', message })
    expect(effects()).toEqual([])
  },

  async 'a handle from a task resumes in another process, once, with the stored arguments'(scene) {
    const { call, elsewhere, refund, gate, effects, expect } = scene
    const command = refund(LARGE, { wait: 0, tasks: [{}, {}], options: { idempotencyKey: 'kept' } })
    const { error, handle } = await call(command)
    expect(error).toBe('ApprovalPendingError')
    const resume = { do: 'resume', operation: 'payments.refund', handle, wait: 0.2 }
    expect(await call(resume)).toMatchObject({ error: 'ApprovalPendingError' })
    await gate.approve(handle.actionId)
    expect(await call({ ...resume, operation: 'deploy.release' })).toMatchObject({ error: 'TypeError' })
    expect(await elsewhere(resume)).toEqual({ result: 'done' })
    expect(await call(resume)).toMatchObject({ error: 'DeniedError', code: 'ACTION_USED' })
    expect(effects()).toMatchObject([{ args: command.args, idempotencyKey: 'kept' }])
  },

  async "a handle never holds the agent's key, and can be cancelled"({ call, refund, action, expect }) {
    const { handle, actionId } = await call(refund(LARGE, { wait: 0 }))
    expect(handle).toEqual({ actionId })
    await call({ do: 'cancel', handle })
    expect(await action(handle)).toMatchObject({ state: 'cancelled' })
  },

  async 'a write that throws is unknown, and blocks an equal write'({ call, refund, action, effects, expect }) {
    const command = refund(SMALL)
    const failure = await call({ ...command, handler: 'crash' })
    expect(failure).toMatchObject({ error: 'HandlerError', outcome: 'unknown' })
    expect(await action(failure)).toMatchObject({ state: 'unknown' })
    expect(await call(command)).toMatchObject({ error: 'DeniedError', code: 'OUTCOME_UNRESOLVED' })
    expect(effects()).toHaveLength(1)
  },

  async 'a read, a recognised error and a changed version settle failed'({ call, refund, action, expect }) {
    for (const [command, code] of [
      [{ operation: 'tickets.read', args: {}, handler: 'crash' }, 'HANDLER_FAILED'],
      [refund(SMALL, { handler: 'decline' }), 'HANDLER_FAILED'],
      [refund(SMALL, { handler: 'versionChanged' }), 'VERSION_CHANGED'],
    ]) {
      const failure = await call(command)
      expect(failure).toMatchObject({ error: 'HandlerError', outcome: 'failed', code })
      expect(await action(failure)).toMatchObject({ state: 'failed' })
    }
  },

  async "a handler's error cannot pose as a denial"({ call, refund, expect }) {
    expect(await call(refund(SMALL, { handler: 'pose' }))).toMatchObject({ error: 'HandlerError', outcome: 'unknown' })
  },

  async 'the real cost is charged, and a bad one does not lose the outcome'({ call, refund, action, effects, expect }) {
    expect(await call(refund(SMALL, { report: { cost: 700, evidence: { id: 're_1' } } }))).toEqual({ result: 'done' })
    expect(await call(refund(SMALL, { report: { cost: -1 } }))).toEqual({ result: 'done' })
    expect(await Promise.all(effects().map(action))).toMatchObject([
      { state: 'succeeded', charged: 700 },
      { state: 'succeeded', charged: SMALL },
    ])
  },

  async 'lost answers, 429 and 503 cost nothing'({ call, refund, through, action, effects, expect }) {
    const { url } = await through((_, count) => [429, 'lose', 503, 'refuse'][count - 1])
    expect(await call(refund(SMALL, { url }))).toEqual({ result: 'done' })
    expect(effects()).toHaveLength(1)
    expect(await action(effects()[0])).toMatchObject({ state: 'succeeded' })
  },

  async 'a lost answer to an approved lease costs nothing'({ start, refund, through, gate, effects, expect }) {
    const run = start(refund(LARGE, { url: (await through((_, count) => count === 1 && 'lose')).url }))
    await gate.approve((await run.first('approval')).actionId)
    expect(await run.end()).toEqual({ result: 'done' })
    expect(effects()).toHaveLength(1)
  },

  async 'with no gate, nothing runs'({ call, refund, through, effects, expect }) {
    const { url } = await through(() => 'refuse')
    expect(await call(refund(SMALL, { url, retry: 0.2 }))).toMatchObject({ error: 'UnreachableError' })
    expect(effects()).toEqual([])
  },

  async 'a success that cannot be reported carries its result'({ call, refund, through, effects, expect }) {
    const { url } = await through((path) => path.endsWith('/settle') && 'refuse')
    const end = await call(refund(SMALL, { url, retry: 0.2 }))
    expect(effects()).toHaveLength(1)
    expect(end).toMatchObject({ error: 'UnreportedError', result: 'done', actionId: effects()[0].actionId })
  },

  async 'a wrong key is a request error'({ call, refund, key, effects, expect }) {
    const end = await call(refund(SMALL, { key: `${key}x` }))
    expect(end).toMatchObject({ error: 'RequestError', code: 'UNAUTHENTICATED' })
    expect(effects()).toEqual([])
  },

  async 'a handler outlasts its lease by renewal'({ call, refund, expect }) {
    expect(await call(refund(SMALL, { handler: 'slow', options: { leaseSeconds: 4 } }))).toEqual({ result: 'done' })
  },

  async 'a lease that cannot be renewed aborts its handler'({ call, refund, through, expect }) {
    const { url } = await through((path) => /renew|standing/.test(path) && 'refuse')
    const end = await call(refund(SMALL, { url, handler: 'hang', options: { leaseSeconds: 4 } }))
    expect(end).toMatchObject({ error: 'HandlerError', outcome: 'unknown', causeCode: 'LEASE_EXPIRED' })
  },

  async 'revoking an ancestor aborts a handler long before its renewal'({ start, refund, gate, expect }) {
    const run = start(refund(SMALL, { handler: 'hang', tasks: [{}, {}], options: { leaseSeconds: 3600 } }))
    await run.first('effect')
    await gate.admin('POST', `/v1/tasks/${run.tasks[0].id}/revoke`, {})
    expect(await run.end()).toMatchObject({ error: 'HandlerError', outcome: 'unknown', causeCode: 'TASK_REVOKED' })
  },

  async 'pausing the agent aborts a handler'({ start, refund, gate, agent, expect }) {
    const run = start(refund(SMALL, { handler: 'hang', options: { leaseSeconds: 3600 } }))
    await run.first('effect')
    await gate.pause(agent)
    expect(await run.end()).toMatchObject({ error: 'HandlerError', causeCode: 'PAUSED' })
  },

  async 'nested tasks delegate, are all charged, and complete'({ start, refund, gate, helper, expect }) {
    const run = start(refund(SMALL, { tasks: [{ budget: { cost: 1000 } }, { agent: helper }] }))
    expect(await run.end()).toEqual({ result: 'done' })
    const charged = { state: 'completed', usage: { calls: 1, cost: SMALL } }
    expect(await Promise.all(run.tasks.map(({ id }) => gate.admin('GET', `/v1/tasks/${id}`)))).toMatchObject([
      charged,
      { ...charged, agent: helper, parent: run.tasks[0].id },
    ])
  },

  async 'a task narrows, also by its token, and a child cannot widen'({ call, refund, gate, key, effects, expect }) {
    const reads = { grants: [{ operation: 'tickets.read' }] }
    const { token } = await gate.admin('POST', '/v1/tasks', reads, key)
    expect(await call(refund(SMALL, { tasks: [reads] }))).toMatchObject({ code: 'GRANT_DENIED' })
    expect(await call(refund(SMALL, { token }))).toMatchObject({ code: 'GRANT_DENIED' })
    const wider = await call(refund(SMALL, { token, tasks: [{ grants: [{ operation: '*' }] }] }))
    expect(wider).toMatchObject({ error: 'RequestError', code: 'DELEGATION_DENIED' })
    expect(await call({ operation: 'tickets.read', args: {}, token })).toEqual({ result: 'done' })
    expect(effects()).toHaveLength(1)
  },

  async 'a mark stops a send, and follows a handoff'({ call, start, effects, expect }) {
    const mail = { operation: 'email.send', args: { to: 'customer@example.org' } }
    const marked = start({ ...mail, tasks: [{ mark: 'sensitive' }] })
    expect(await marked.end()).toMatchObject({ code: 'SENSITIVE_EGRESS_DENIED' })
    const handoff = { handoffFrom: marked.tasks[0].id }
    expect(await call({ ...mail, tasks: [{}, handoff] })).toMatchObject({ code: 'SENSITIVE_EGRESS_DENIED' })
    expect(await call({ ...mail, tasks: [{ ...handoff, releaseTo: [mail.args.to] }] })).toEqual({ result: 'done' })
    expect(effects()).toHaveLength(1)
  },

  async 'a check spends nothing'({ call, refund, gate, key, expect }) {
    const { id, token } = await gate.admin('POST', '/v1/tasks', {}, key)
    const checks = [SMALL, LARGE, HUGE].map((amount) => call(refund(amount, { do: 'check', token })))
    expect(await Promise.all(checks)).toEqual([{ result: 'allow' }, { result: 'ask' }, { result: 'deny' }])
    expect((await gate.admin('GET', `/v1/tasks/${id}`)).usage.calls).toBe(0)
  },

  async 'a manual lease is reported once; an unknown or contradictory report raises'({ call, refund, expect }) {
    const { result: lease } = await call(refund(SMALL, { do: 'lease' }))
    const report = (outcome, changes) => call({ do: 'settle', lease: { ...lease, ...changes }, outcome })
    expect(await report('maybe')).toMatchObject({ error: 'RequestError', code: 'REQUEST_INVALID' })
    expect(await report('succeeded', { actionId: 'act_0' })).toMatchObject({ error: 'RequestError', code: 'NOT_FOUND' })
    expect(await report('succeeded')).toEqual({ result: 'succeeded' })
    expect(await report('succeeded')).toEqual({ result: 'succeeded' })
    expect(await report('failed')).toMatchObject({ error: 'RequestError', code: 'SETTLEMENT_CONFLICT' })
  },

  async 'unusual text reaches the gate and the handler unchanged'({ start, gate, effects, expect }) {
    const args = JSON.parse('{"__proto__": {"admin": true}, "note": "a\\u0000b \\ud83d\\ude00 é", "n": [1.5, null]}')
    const run = start({ operation: 'deploy.release', args })
    await gate.approve((await run.first('approval')).actionId)
    await run.end()
    expect(Object.entries(effects()[0].args).sort()).toEqual(Object.entries(args).sort())
  },

  async 'observe mode runs a call that would be denied, with or without a gate'(scene) {
    const { call, refund, through, gate, agent, effects, expect } = scene
    for (const fault of [undefined, 'refuse']) {
      const { url, paths } = await through(() => fault)
      expect(await call(refund(HUGE, { url, mode: 'observe' }))).toEqual({ result: 'done' })
      expect(paths).toEqual(['/v1/observations'])
    }
    expect(effects().map(({ actionId }) => actionId)).toEqual([undefined, undefined])
    expect(await gate.org.db.observation.findMany({ where: { agent } })).toMatchObject([{ decision: 'deny' }])
  },

  async 'a receipt ties together the request, the approver and the outcome'({ start, call, refund, gate, expect }) {
    const run = start(refund(LARGE, { tasks: [{}] }))
    const { actionId } = await run.first('approval')
    await gate.approve(actionId)
    await run.end()
    const { result } = await call({ do: 'receipt', actionId })
    expect(result).toMatchObject({ action: actionId, state: 'succeeded', asked: { args: { amount: LARGE } } })
    expect(JSON.stringify(result)).toContain(gate.org.owner.email)
  },
}
