import { exec } from 'node:child_process'
import { promisify } from 'node:util'
import { type ApprovalNotice, ApprovalPendingError, createGuard } from '@leasegate/sdk'
import type { Page } from '@playwright/test'
import { addAgent, expectState, policy, press } from './dashboard/scenario.ts'
import { expect, test } from './harness/index.ts'

/** Starts a call, and resolves once it waits for a person. `ended` is its result or its error. */
async function waiting(call: (options: { onApproval: (notice: ApprovalNotice) => void }) => Promise<unknown>) {
  const { promise: asked, resolve } = Promise.withResolvers<ApprovalNotice>()
  const ended = call({ onApproval: resolve }).catch((error) => error)
  const notice = await Promise.race([
    asked,
    ended.then((early) => Promise.reject(new Error(`Nobody was asked: ${early}`))),
  ])
  return { ...notice, ended }
}

const inboxRows = (page: Page) => page.getByRole('list', { name: 'Requests' }).getByRole('link')

test('a new user follows the guide to an allow, a deny and an approved call that runs once', async ({
  ownerPage: page,
  instance,
}) => {
  await press(page, 'Use the starter policy')
  await expect(page.getByText('Version 1 of your policy is active')).toBeVisible()
  await press(page, 'Create the agent')
  const key = await page.getByTestId('secret').innerText()
  await expect(page.getByText('Waiting for your first call')).toBeVisible()

  const effects: object[] = []
  const refund = createGuard({ url: instance.url, key }).wrap('payments.refund', (args) => effects.push(args))
  await refund({ order: '7', amount: 900 })
  await expect(refund({ order: '8', amount: 90_000 })).rejects.toMatchObject({ code: 'POLICY_DENIED' })
  await expect(page.getByRole('row', { name: /orders\/7.*Succeeded/ })).toBeVisible()
  await expect(page.getByRole('row', { name: /orders\/8.*Denied/ })).toBeVisible()

  await page.getByRole('link', { name: 'Approvals' }).click()
  await expect(page.getByText('Nothing is waiting for you')).toBeVisible()
  const args = { order: '9', amount: 12_000 }
  const call = await waiting((options) => refund(args, { ...options, idempotencyKey: 'refund-9' }))
  const request = page.getByRole('article', { name: 'Request' })
  await expect(request).toContainText('support-bot wants to run payments.refund on orders/9')
  await expect(request).toContainText('Refunds above $50 need a person')
  await expect(page.getByRole('navigation').getByTestId('pending-count')).toHaveText('1')
  expect(effects).toHaveLength(1)

  args.amount = 49_000
  await press(page, 'Approve')
  args.order = '10'
  expect(await call.ended).toBe(2)
  await expect(page.getByText('Nothing is waiting for you')).toBeVisible()

  await expect(refund({ order: '9', amount: 12_000 }, { idempotencyKey: 'refund-9' })).rejects.toMatchObject({
    code: 'ACTION_USED',
  })
  await expect(refund.resume({ actionId: call.actionId })).rejects.toMatchObject({ code: 'ACTION_USED' })
  expect(effects).toEqual([
    { order: '7', amount: 900 },
    { order: '9', amount: 12_000 },
  ])
})

test("the guide's curl command works as it is shown, also with a key made on a second visit", async ({
  ownerPage: page,
}) => {
  await press(page, 'Use the starter policy')
  await press(page, 'Create the agent')
  await expect(page.getByTestId('secret')).toBeVisible()
  await page.reload()
  await press(page, 'Make another key')
  await expect(page.getByTestId('secret')).toBeVisible()
  await page.getByRole('tab', { name: 'curl' }).click()
  const { stdout } = await promisify(exec)(await page.getByRole('tabpanel').locator('pre').innerText())
  expect(JSON.parse(stdout).decision).toBe('ask')
  await page.getByRole('link', { name: 'Review 1 request' }).click()
  await expect(inboxRows(page)).toHaveCount(1)
})

test('approval of revision r18 does not authorize r19, and a rejection brings the agent its reason', async ({
  ownerPage: page,
  api,
  instance,
  org,
}) => {
  await api('PUT', '/v1/policy', policy)
  const { key } = await addAgent(api, 'release-bot')
  const released: unknown[] = []
  const release = createGuard({ url: instance.url, key }).wrap('deploy.release', (_, { resourceVersion }) =>
    released.push(resourceVersion),
  )
  const args = { environment: 'production', service: 'checkout' }

  const idempotencyKey = 'release'
  const r18 = await release(args, { resourceVersion: 'r18', idempotencyKey, waitMs: 0, onApproval() {} }).catch(
    (error) => error,
  )
  expect(r18).toBeInstanceOf(ApprovalPendingError)
  await page.goto(`/o/${org.slug}/actions/${r18.handle.actionId}`)
  await expect(page.getByText('r18', { exact: true }).first()).toBeVisible()
  await press(page, 'Approve')
  await expectState(page, 'Approved')

  await expect(release(args, { resourceVersion: 'r19', idempotencyKey })).rejects.toMatchObject({
    code: 'IDEMPOTENCY_CONFLICT',
  })
  const r19 = await waiting((options) => release(args, { ...options, resourceVersion: 'r19' }))
  await page.goto(r19.url)
  await expectState(page, 'Pending')
  await page.getByLabel('Reason for a rejection').fill('r19 has not been tested')
  await press(page, 'Reject')
  expect(await r19.ended).toMatchObject({
    code: 'APPROVAL_REJECTED',
    message: expect.stringContaining('r19 has not been tested'),
  })
  expect(released).toEqual([])

  await release.resume(r18.handle)
  await expect(release.resume(r18.handle)).rejects.toMatchObject({ code: 'ACTION_USED' })
  expect(released).toEqual(['r18'])
  expect((await api('GET', `/v1/actions/${r18.handle.actionId}`)).approvals).toMatchObject([{ by: org.owner }])
})

test('a pending approval, its waiting agent and the open inbox all outlive a restart', async ({
  ownerPage: page,
  api,
  instance,
  org,
  restart,
}) => {
  await api('PUT', '/v1/policy', policy)
  const agent = await addAgent(api, 'support-bot')
  let effects = 0
  const refund = createGuard({ url: instance.url, key: agent.key, retryMs: 150_000 }).wrap(
    'payments.refund',
    () => ++effects,
  )
  const call = await waiting((options) => refund({ order: '7', amount: 12_000 }, options))
  await page.goto(`/o/${org.slug}/approvals`)
  await expect(inboxRows(page)).toHaveCount(1)

  await restart()
  await agent.refund('8', 13_000)
  await expect(inboxRows(page)).toHaveCount(2)
  expect(effects).toBe(0)
  await press(page, 'Approve')
  expect(await call.ended).toBe(1)
})
