import * as fc from 'fast-check'
import { expect } from 'vitest'
import { AGENTS, Model, policySource } from './model.ts'

const STEPS = 120

/**
 * Takes a system and the model through the same random steps, and compares every answer and the final state.
 * `system` has `post(token, path, body)`, `approve(id)`, `setPolicy(source)`, `addAgent(name, fields)`,
 * `pass(seconds)`, `epochMs` and `state()`. Returns the answers that were seen.
 */
export async function agreesWithModel(system, seed) {
  const random = (await fc.sample(fc.noBias(fc.nat(1e6)), { seed, numRuns: STEPS * 12 })).values()
  const below = (limit) => random.next().value % limit
  const pick = (list) => list[below(list.length)]
  /** Mostly one of the latest, which are still alive. */
  const recent = (list) => pick(below(4) ? list.slice(-4) : list)
  const model = new Model()
  const seen = new Set()
  const key = await system.addAgent('lead', AGENTS.lead)
  await system.addAgent('helper', AGENTS.helper)
  await system.setPolicy(policySource(model.policy))

  const answered = (action, answer, expected) => {
    expect(answer.code ?? answer.decision).toBe(expected)
    expect(answer).toMatchObject({ id: action.id ?? answer.id, state: action.state })
    Object.assign(action, { id: answer.id, token: answer.lease?.token ?? action.token })
    seen.add(expected)
  }
  const steps = {
    async delegate() {
      const parent = model.tasks.length > 0 && below(3) ? recent(model.tasks) : undefined
      const budget = pick([{}, {}, { calls: 2 + below(12) }, { cost: 20 + below(80) }, { concurrency: 1 + below(3) }])
      const asked = {
        budget,
        prefix: pick([undefined, undefined, undefined, '', 'staging/', 'production/']),
        seconds: pick([undefined, undefined, undefined, 500]),
        agent: parent && pick([undefined, undefined, 'helper', 'lead']),
      }
      const task = model.delegate(parent, asked)
      const answer = await system.post(parent?.token ?? key, '/tasks', {
        budget,
        agent: asked.agent,
        grants: asked.prefix === undefined ? undefined : [{ operation: '*', resource: `${asked.prefix}*` }],
        deadline: asked.seconds && new Date(system.epochMs + (model.now + asked.seconds) * 1000).toISOString(),
      })
      expect(answer.code).toBe(task ? undefined : 'DELEGATION_DENIED')
      if (task) Object.assign(task, { id: answer.id, token: answer.token })
    },
    async ask() {
      const task = recent(model.tasks)
      const operation = pick(['look', 'secret', 'taint', 'pay', 'pay', 'pay', 'pay', 'send', 'send'])
      const args = {
        amount: pick([3, 3, 8, 20, 20, 40]),
        ...(operation === 'send' && { to: pick(['a@example.com', 'b@example.net']) }),
      }
      const request = { operation, resource: pick(['staging/a', 'staging/a', 'production/a']), args }
      const [action, expected] = model.ask(task, request)
      answered(action, await system.post(task.token, '/actions', request), expected)
    },
    async approve() {
      const action = recent(model.actions.filter(({ due, wasLeased }) => due && !wasLeased))
      if (action)
        expect(
          await system.approve(action.id).then(
            () => true,
            ({ code }) => code !== 'CONFLICT' && code,
          ),
        ).toBe(model.approve(action))
    },
    async lease() {
      const approved = model.actions.filter(({ state }) => state === 'approved')
      const action = pick(approved.length > 0 && below(4) ? approved : model.actions)
      if (action)
        answered(action, await system.post(action.task.token, `/actions/${action.id}/lease`, {}), model.lease(action))
    },
    async settle() {
      const action = recent(model.actions.filter(({ wasLeased }) => wasLeased))
      if (!action) return
      const [outcome, cost] = [pick(['succeeded', 'succeeded', 'failed', 'unknown']), pick([undefined, 1, 25])]
      const answer = await system.post(action.task.token, `/actions/${action.id}/settle`, {
        lease: action.token,
        outcome,
        cost,
      })
      expect(answer.code ?? answer.state).toBe(model.settle(action, outcome, cost))
    },
    async lapse() {
      const seconds = pick([10, 50, 60, 250])
      model.pass(seconds)
      system.pass(seconds)
    },
    async revoke() {
      const task = pick(model.tasks)
      model.revoke(task)
      await system.post(key, `/tasks/${task.id}/revoke`, {})
    },
    async mark() {
      const [task, mark] = [recent(model.tasks), pick(['sensitive', 'untrusted', 'untrusted'])]
      task.marks.add(mark)
      expect((await system.post(task.token, `/tasks/${task.id}/marks`, { mark })).marks).toEqual([...task.marks].sort())
    },
    async changePolicy() {
      model.policy = { threshold: pick([5, 10, 25]), wary: below(2) === 0 }
      await system.setPolicy(policySource(model.policy))
    },
  }
  const weights = {
    delegate: 4,
    ask: 14,
    approve: 5,
    lease: 4,
    settle: 5,
    lapse: 2,
    revoke: 1,
    mark: 1,
    changePolicy: 1,
  }
  const names = Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name))
  for (let step = 0; step < STEPS; step++) await steps[model.tasks.length === 0 ? 'delegate' : pick(names)]()

  const { tasks, actions } = await system.state()
  expect(Object.fromEntries(actions.map(({ id, state }) => [id, state]))).toEqual(
    Object.fromEntries(model.actions.map(({ id, state }) => [id, state])),
  )
  for (const task of model.tasks) expect(tasks.find(({ id }) => id === task.id)).toMatchObject(model.usage(task))
  return seen
}
