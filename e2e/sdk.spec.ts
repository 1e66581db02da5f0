import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createGuard } from '@leasegate/sdk'
import type { Page } from '@playwright/test'
import { expect, signIn, test } from './harness/index.ts'

const root = new URL('..', import.meta.url)

async function approve(page: Page, url: string): Promise<void> {
  await page.goto(url)
  await page.getByRole('button', { name: 'Approve', exact: true }).click()
}

test('the refund example takes a new organization to an allow, a deny and an approval in the browser', async ({
  instance,
  org,
  ownerPage,
}) => {
  const env = { ...process.env, LEASEGATE_URL: instance.url, LEASEGATE_KEY: org.adminKey }
  const example = spawn('npm', ['run', '--silent', 'example'], { cwd: root, env, stdio: ['ignore', 'pipe', 'inherit'] })
  const ended = once(example, 'close')
  let output = ''
  example.stdout.on('data', (chunk) => {
    output += chunk
  })
  await expect.poll(() => output, { timeout: 60_000 }).toMatch(/http\S+\n/)
  expect(output.match(/done|denied/g)).toEqual(['done', 'denied'])

  await approve(ownerPage, output.match(/http\S+/)?.[0] ?? '')
  expect(await ended).toEqual([0, null])
  expect(output.match(/done|denied/g)).toEqual(['done', 'denied', 'done'])
})

test('an approval of r18 runs r18 once, and never r19', async ({ instance, api, ownerPage }) => {
  await api('PUT', '/v1/policy', readFileSync(new URL('examples/delegation/policy.yaml', root), 'utf8'))
  const { key } = await api('POST', '/v1/agents', { name: 'releaser', grants: [{ operation: 'deploy.*' }] })
  const released: string[] = []
  const guard = createGuard({ url: instance.url, key, waitMs: 0, onApproval: () => {} })
  const release = guard.wrap('deploy.release', ({ revision }: { revision: string }) => released.push(revision))
  const args = { environment: 'production', service: 'api', revision: 'r18' }

  const { approval, handle } = await release(args, { idempotencyKey: 'release' }).catch((error) => error)
  args.revision = 'r19'
  await approve(ownerPage, approval.url)
  await expect.poll(async () => (await guard.action(handle.actionId)).state).toBe('approved')

  await expect(release(args)).rejects.toMatchObject({ code: 'APPROVAL_PENDING' })
  await expect(release(args, { idempotencyKey: 'release' })).rejects.toMatchObject({ code: 'IDEMPOTENCY_CONFLICT' })
  await release.resume(handle)
  await expect(release.resume(handle)).rejects.toMatchObject({ code: 'ACTION_USED' })
  expect(released).toEqual(['r18'])
})

test('the demo fills its own organization once, and leaves approvals to try', async ({ instance, page }) => {
  expect(await instance.cli(['demo'])).toMatchObject({ code: 0, stderr: '' })
  const again = await instance.cli(['demo', '--json'])
  expect(again).toMatchObject({ code: 0, stderr: '' })
  await signIn(page, JSON.parse(again.stdout).signInUrl)
  await page.goto('/o/demo/approvals')
  await expect(page.getByText('orders/7327').first()).toBeVisible()
  await expect(page.getByText('production/api').first()).toBeVisible()
})
