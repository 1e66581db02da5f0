import { readFileSync, writeFileSync } from 'node:fs'
import { expect, expectAccessible, test } from './harness/index.ts'

const policy = `version: 1
operations:
  payments.refund: { effect: write, cost: args.amount, redact: [args.card] }
rules:
  - { id: refunds, operation: payments.refund, decision: allow }
`

test('an export, a checkpoint and a receipt verify offline, across a key rotation', async ({
  api,
  cli,
  org,
  ownerPage: page,
}, info) => {
  await api('PUT', '/v1/policy', policy)
  const { key } = await api('POST', '/v1/agents', { name: 'support-bot', grants: [{ operation: '*' }] })
  const { id, lease } = await api(
    'POST',
    '/v1/actions',
    { operation: 'payments.refund', args: { amount: 900, card: 'card-4242', note: 'é\u2028\r\n' } },
    { key },
  )
  await api('POST', `/v1/actions/${id}/settle`, { lease: lease.token, outcome: 'succeeded' }, { key })
  const save = async (name: string, ...args: string[]) => {
    writeFileSync(info.outputPath(name), (await cli(['audit', ...args])).stdout)
    return info.outputPath(name)
  }
  const [checkpoint, receipt] = [await save('checkpoint.json', 'checkpoint'), await save('receipt.json', 'receipt', id)]

  await page.goto(`/o/${org.slug}/audit/signing`)
  await page.getByRole('button', { name: 'Rotate' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Rotate' }).click()
  await expect(page.getByText('Verifies only')).toBeVisible()
  await expect(page.getByRole('dialog')).toBeHidden()
  await expectAccessible(page)

  await page.getByRole('link', { name: 'Events' }).click()
  await expect(page.getByText(`${org.owner} made the signing key`)).toBeVisible()
  await expect(page.getByText('support-bot got a lease')).toBeHidden()
  await page.getByRole('button', { name: 'Everything' }).click()
  await expect(page.getByText('support-bot got a lease for payments.refund (cost 900)')).toBeVisible()
  await expectAccessible(page)
  const download = page.waitForEvent('download')
  await page.getByRole('link', { name: 'Export' }).click()

  const keys = await save('keys.json', 'key')
  const log = await save('audit.jsonl', 'export')
  const verify = (file: string) =>
    cli(['audit', 'verify', file, '--key', keys, '--checkpoint', checkpoint, '--checkpoint', receipt])
  expect(await verify(log)).toMatchObject({ code: 0, stdout: expect.stringContaining('Verified') })
  expect((await verify(await (await download).path())).code).toBe(0)
  expect((await cli(['audit', 'receipt', receipt, '--key', keys])).stdout).toContain(
    'succeeded, reported by support-bot',
  )

  const text = readFileSync(log, 'utf8')
  expect(text + readFileSync(receipt, 'utf8')).not.toContain('card-4242')
  writeFileSync(log, text.replace('"amount":900', '"amount":9'))
  const { seq } = JSON.parse(text.split('\n').find((line) => line.includes('"amount":900')) ?? '')
  expect(await verify(log)).toMatchObject({ code: 1, stdout: expect.stringContaining(`Event ${seq} was changed`) })
  const other = await api('POST', '/v1/agents', { name: 'other-bot', grants: [] })
  const receiptFor = async (key: string) =>
    (await api.raw('GET', `/v1/actions/${id}/receipt`, undefined, { key })).status
  expect([await receiptFor(key), await receiptFor(other.key)]).toEqual([200, 404])
  expect((await api.raw('GET', '/v1/audit/export', undefined, { key })).status).toBe(403)
})

test('once a signer is required, only a policy that it signed is activated', async ({
  cli,
  org,
  ownerPage: page,
}, info) => {
  const file = info.outputPath('policy.yaml')
  const run = (...args: string[]) => cli(['policy', ...args], { cwd: info.outputPath() })
  writeFileSync(file, policy)
  const { signer } = JSON.parse((await run('keygen', '--json')).stdout)
  expect((await run('keygen')).stderr).toContain('never overwritten')
  await run('sign')
  expect((await run('push')).code).toBe(0)

  await page.goto(`/o/${org.slug}/audit/signing`)
  await page.getByRole('button', { name: 'Add signer' }).click()
  await page.getByLabel('Public key', { exact: true }).fill(signer)
  await page.getByRole('button', { name: 'Add', exact: true }).click()
  await expect(page.getByRole('cell', { name: signer })).toBeVisible()

  writeFileSync(file, `${policy}# altered\n`)
  expect(await run('push')).toMatchObject({ code: 1, stderr: expect.stringContaining('signature does not fit') })
  expect((await cli(['policy', 'push', '-'], { input: policy })).stderr).toContain('has no signature')
  await run('sign')
  expect((await run('push')).stdout).toContain('Version 2 is active')
})
