import { startHttpServer } from '@leasegate/outbound/testing'
import { expect, expectAccessible, test } from './harness/index.ts'

test('a write whose connection dropped stays unknown across a restart, blocks its equal, and is resolved by the probe', async ({
  api,
  org,
  ownerPage: page,
  restart,
}) => {
  const refunds: string[] = []
  const backend = await startHttpServer(({ method, url, headers }, response) => {
    if (method === 'POST') {
      refunds.push(url)
      return response.destroy()
    }
    if (headers.authorization !== 'Bearer read-only') return response.writeHead(401).end()
    return refunds.includes(url) ? response.end('{"amount":850}') : response.writeHead(404).end()
  })
  try {
    await api(
      'PUT',
      '/v1/policy',
      `version: 1
operations:
  payments.refund:
    cost: args.amount
    probe: { url: "${backend.url}/refunds/{idempotencyKey}", succeeded: status == 200, failed: status == 404, cost: body.amount }
rules:
  - { id: refunds, operation: payments.refund, decision: allow }
`,
    )
    const { key } = await api('POST', '/v1/agents', { name: 'support-bot', grants: [{ operation: '*' }] })
    const ask = (idempotencyKey: string, amount = 900) =>
      api(
        'POST',
        '/v1/actions',
        { operation: 'payments.refund', args: { amount }, idempotencyKey, leaseSeconds: 1 },
        { key },
      )
    const { id } = await ask('refund-7')
    await expect(fetch(`${backend.url}/refunds/refund-7`, { method: 'POST' })).rejects.toThrow()

    // Nothing reads the action, so only the worker can have lapsed it.
    await expect.poll(() => backend.requests.some(({ method }) => method === 'GET'), { timeout: 60_000 }).toBe(true)
    await restart({ signal: 'SIGKILL' })
    expect((await api('GET', `/v1/actions/${id}`)).state).toBe('unknown')
    expect(await ask('another-key')).toMatchObject({ decision: 'deny', code: 'OUTCOME_UNRESOLVED' })
    expect((await ask('another-amount', 5)).decision).toBe('allow')

    await page.goto(`/o/${org.slug}/probes`)
    await expect(page.getByText('The answer (401) was inconclusive').first()).toBeVisible()
    await expectAccessible(page)
    await page.getByRole('button', { name: 'Add credential' }).click()
    await page.getByLabel('Origin').fill(backend.url)
    await page.getByLabel('Value').fill('Bearer read-only')
    await page.getByRole('button', { name: 'Save' }).click()

    await expect.poll(async () => (await api('GET', `/v1/actions/${id}`)).state, { timeout: 60_000 }).toBe('succeeded')
    const { outcome } = await api('GET', `/v1/actions/${id}/receipt`)
    expect(outcome).toMatchObject({ basis: 'witnessed', source: 'probe', charged: 850 })
    expect((await ask('refund-7')).code).toBe('ACTION_USED')
    expect(refunds).toEqual(['/refunds/refund-7'])
  } finally {
    await backend.close()
  }
})
