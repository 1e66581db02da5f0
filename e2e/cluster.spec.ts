import { existsSync } from 'node:fs'
import { Database } from '@leasegate/db'
import { createGuard } from '@leasegate/sdk'
import { onPath } from '../apps/cli/bootstrap/run.js'
import { addAgent, policy, press } from './dashboard/scenario.ts'
import { test as base, expect } from './harness/index.ts'
import { cluster, Instance } from './harness/instance.ts'

const hasNginx = onPath('nginx').length > 0 || existsSync('/usr/sbin/nginx')
const hasRedis = ['valkey-server', 'redis-server'].flatMap(onPath).length > 0

const test = base.extend({
  instance: [
    async ({ playwright: _ }, use) => {
      const instance = await Instance.create(cluster())
      try {
        await instance.start()
        await use(instance)
      } finally {
        await instance.remove()
      }
    },
    { scope: 'worker' },
  ],
})

test.skip(!hasNginx || !hasRedis, 'needs nginx, and valkey-server or redis-server')

test('behind nginx, an approval and every SDK call outlive a flush of Redis and a rolling restart', async ({
  ownerPage: page,
  api,
  instance,
  org,
}) => {
  async function order(signal, done) {
    process.kill(instance.launcher().pid, signal)
    await expect.poll(() => instance.log(), { timeout: 120_000 }).toContain(done)
  }
  await api('PUT', '/v1/policy', policy)
  const agent = await addAgent(api, 'support-bot')
  const guard = createGuard({ url: instance.url, key: agent.key })
  const effects = []
  const refund = guard.wrap('payments.refund', (args) => effects.push(args.order))
  const large = refund({ order: 'large', amount: 12_000 }, { onApproval() {} }).catch((error) => error)
  await page.goto(`/o/${org.slug}/approvals`)
  const inbox = page.getByRole('list', { name: 'Requests' }).getByRole('link')
  await expect(inbox).toHaveCount(1)

  const called = []
  const failures = []
  let isCalling = true
  const callers = Array.from({ length: 3 }, async () => {
    while (isCalling) {
      const order = `${called.length}`
      called.push(order)
      await refund({ order, amount: 1 }).catch((error) => failures.push(error))
      await page.waitForTimeout(50)
    }
  })
  await order('SIGUSR2', 'Redis is flushed')
  await order('SIGHUP', 'Every server is restarted')
  isCalling = false
  await Promise.all(callers)
  expect(failures).toEqual([])
  expect(effects.toSorted()).toEqual(called.toSorted())

  await agent.refund('later', 13_000)
  await expect(inbox).toHaveCount(2)
  await press(page, 'Approve')
  expect(await large).toBe(called.length + 1)
  await expect(refund({ order: 'huge', amount: 90_000 })).rejects.toMatchObject({ code: 'POLICY_DENIED' })

  // Read from the database, since any call to a gate would write the lapse down in the worker's place.
  await page.close()
  const { id } = await agent.refund('abandoned', 1, { leaseSeconds: 1 })
  const database = new Database(instance.databaseUrl())
  const db = database.scoped((await database.global.org.findUniqueOrThrow({ where: { slug: org.slug } })).id)
  await expect.poll(async () => (await db.action.findFirst({ where: { id } })).state).toBe('unknown')
  await database.close()
})
