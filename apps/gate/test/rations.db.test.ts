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
