import { spawn } from 'node:child_process'
import { once } from 'node:events'
import type { Page } from '@playwright/test'
import { expect, test } from './harness/index.ts'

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
