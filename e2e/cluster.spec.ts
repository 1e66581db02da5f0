import { existsSync } from 'node:fs'
import { Database } from '@leasegate/db'
import { createGuard } from '@leasegate/sdk'
import { onPath } from '../apps/cli/bootstrap/run.js'
import { callThroughout } from '../bench/src/cluster/calls.ts'
import { addAgent, policy, press } from './dashboard/scenario.ts'
import { test as base, expect } from './harness/index.ts'
import { cluster, Instance, isOnCluster } from './harness/instance.ts'

const hasNginx = onPath('nginx').length > 0 || existsSync('/usr/sbin/nginx')
const hasRedis = ['valkey-server', 'redis-server'].flatMap(onPath).length > 0

const ownCluster = base.extend({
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
const test = isOnCluster ? base : ownCluster

test.skip(!hasNginx || !hasRedis, 'needs nginx, and valkey-server or redis-server')

test('behind nginx, an approval and every SDK call outlive a flush of Redis and a rolling restart', async ({
  ownerPage: page,
  api,
  instance,
  org,
}) => {
  async function order(signal, done) {
    const { length } = instance.log()
    process.kill(instance.launcher().pid, signal)
    await expect.poll(() => instance.log().slice(length), { timeout: 120_000 }).toContain(done)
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

  const { count, faults } = await callThroughout(guard, 'payments.refund', async () => {
    await order('SIGUSR2', 'Redis is flushed')
    await order('SIGHUP', 'Every server is restarted')
  })
  expect(faults).toEqual([])
  expect(count).toBeGreaterThan(3)
  expect(effects).toEqual([])

  await agent.refund('later', 13_000)
  await expect(inbox).toHaveCount(2)
  await press(page, 'Approve')
  expect(await large).toBe(1)
  await expect(refund({ order: 'huge', amount: 90_000 })).rejects.toMatchObject({ code: 'POLICY_DENIED' })

  // Read from the database, since any call to a gate would write the lapse down in the worker's place.
  await page.close()
  const { id } = await agent.refund('abandoned', 1, { leaseSeconds: 1 })
  const database = new Database(instance.databaseUrl())
  const db = database.scoped((await database.global.org.findUniqueOrThrow({ where: { slug: org.slug } })).id)
  await expect.poll(async () => (await db.action.findFirst({ where: { id } })).state).toBe('unknown')
  await database.close()
})
