import { subscribe } from 'node:diagnostics_channel'
import { once } from 'node:events'
import { createServer, get } from 'node:http'
import { startTestGate } from '@leasegate/gate/testing'
import { expect, onTestFinished, test, vi } from 'vitest'

test('a forwarded request that its caller aborts is let go, and is not logged as a fault', async () => {
  const logged = vi.fn()
  subscribe('fastify.initialization', ({ fastify }) => {
    fastify.log.error = logged
  })
  const web = createServer()
  await once(web.listen(0, '127.0.0.1'), 'listening')
  const gate = await startTestGate({
    env: { WEB_URL: `http://127.0.0.1:${web.address().port}`, LEASEGATE_LOG_LEVEL: 'error' },
  })
  onTestFinished(gate.close)

  for (const sentBefore of [undefined, '', 'some of the body']) {
    const request = get(`${gate.url}/page`).on('error', () => {})
    const [, response] = await once(web, 'request')
    if (sentBefore !== undefined) response.flushHeaders()
    if (sentBefore) response.write(sentBefore)
    await (sentBefore ? once(request, 'response') : gate.call(undefined, 'GET', '/v1/jwks'))
    const closed = once(response, 'close')
    request.destroy()
    await gate.call(undefined, 'GET', '/healthz')
    response.write('more')
    await closed
  }
  expect(logged.mock.calls).toEqual([])

  web.close().closeAllConnections()
  expect((await gate.call(undefined, 'GET', '/page')).status).toBe(503)
  expect(logged).toHaveBeenCalledOnce()
})
