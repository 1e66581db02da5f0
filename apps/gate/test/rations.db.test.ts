import { expect, onTestFinished, test, vi } from 'vitest'
import { policy, setUpGate } from './setup.ts'

const { newOrg } = await setUpGate()

test('an organization whose policies are slow to check waits its turn, and no other does', async () => {
  const [greedy, other] = [await newOrg(), await newOrg()]
  // Every check seems to take ten seconds of the thread.
  let readings = 0
  const usage = vi.spyOn(process, 'threadCpuUsage').mockImplementation(() => ({ user: readings++ * 1e7, system: 0 }))
  onTestFinished(() => usage.mockRestore())
  const replay = ({ admin }, source) => admin.post('/policy/replays', { source })
  const limited = { status: 429, code: 'RATE_LIMITED', retryAfter: expect.any(Number) }

  expect(await replay(greedy, 'version: 2')).toMatchObject({ code: 'POLICY_INVALID' })
  expect(await replay(greedy, `${policy}# a`)).toMatchObject(limited)
  expect(await replay(other, `${policy}# b`)).toMatchObject({ done: true })
  expect(await greedy.admin.call('PUT', '/policy', policy)).toMatchObject({ version: 2 })
  expect(await greedy.admin.call('PUT', '/policy', policy)).toMatchObject(limited)
})

test('a batch that takes too much work is decided in part, and the rest can be sent again', async () => {
  const { org, agent } = await newOrg(`
version: 1
operations: { sum: { effect: read } }
rules: [{ id: costly, operation: sum, when: 'args.list.all(x, args.list.all(y, x + y > 0))', decision: allow }]`)
  const request = { operation: 'sum', args: { list: Array(300).fill(1) } }
  const { results } = await agent.post('/actions/batch', { actions: Array(100).fill(request) })
  expect(results[0]).toMatchObject({ decision: 'allow' })
  expect(results[99]).toMatchObject({ status: 429, code: 'RATE_LIMITED' })
  expect(await org.db.action.count()).toBe(results.filter(({ lease }) => lease).length)
  expect(await agent.ask(request)).toMatchObject({ decision: 'allow' })
})
