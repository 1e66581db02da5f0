import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { telemetry } from '../src/server/telemetry.ts'

test('requests reach a collector as spans of their trace, with no slug, id or query', async () => {
  const received = []
  const server = createServer(async (request, response) => {
    if (request.url === '/v1/traces') received.push(await text(request))
    response.writeHead(request.url.includes('nowhere') ? 404 : 200).end('{}')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  const origin = `http://127.0.0.1:${server.address().port}`
  vi.stubEnv('DATABASE_URL', 'postgres://localhost/unused')
  vi.stubEnv('LEASEGATE_SECRET', 's'.repeat(32))
  vi.stubEnv('LEASEGATE_TRACES_URL', `${origin}/v1/traces`)
  vi.stubEnv('LEASEGATE_TRACES_RATIO', '0')
  const { close } = telemetry()

  const traceId = 'a'.repeat(32)
  const headers = { traceparent: `00-${traceId}-${'b'.repeat(16)}-01` }
  const paths = [
    '/o/hush/actions/hush',
    '/api/trpc/hush/keys.list?input=hush',
    '/sign-in/link?token=hush',
    '/nowhere-hush',
  ]
  for (const path of paths) await fetch(origin + path, { headers })
  await fetch(`${origin}/unsampled`)
  await close()

  expect(received.join()).not.toContain('hush')
  const spans = received.flatMap((body) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans)
  const names = ['GET /o/:org/actions/*', 'GET /api/trpc/:org/keys.list', 'GET /sign-in/*', 'GET ']
  expect(spans).toMatchObject(names.map((name) => ({ name, traceId })))
})
