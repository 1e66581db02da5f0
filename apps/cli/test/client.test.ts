import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { afterAll, expect, test } from 'vitest'
import { api } from '../src/client.ts'
import { freePort } from '../src/postgres/index.ts'

const server = createServer(async (request, response) => {
  if (request.url === '/echo') {
    return response.end(JSON.stringify({ authorization: request.headers.authorization, body: await text(request) }))
  }
  if (request.url === '/moved') return response.writeHead(307, { location: '/echo' }).end()
  if (request.url === '/proxy') return response.writeHead(502).end('<html>Bad gateway</html>')
  response.writeHead(403).end(JSON.stringify({ code: 'FORBIDDEN', detail: 'This key\ncannot approve.' }))
}).listen(0, '127.0.0.1')
await once(server, 'listening')
afterAll(() => server.close())
const url = `http://127.0.0.1:${server.address().port}/`

test('a call carries the key and its JSON', async () => {
  const answer = await api('POST', '/echo', { url, key: 'lg_admin_1', json: { a: 1 } })
  expect(answer).toEqual({ authorization: 'Bearer lg_admin_1', body: '{"a":1}' })
})

test.each([
  ['a problem', '/refused', {}, /^This key cannot approve\. \(FORBIDDEN\)$/],
  ['an answer that is no problem', '/proxy', {}, /\/proxy answered 502$/],
  ['a redirect', '/moved', {}, /\/moved answered 307$/],
  ['no key', '/echo', { key: '' }, /^Set LEASEGATE_KEY/],
  ['a mangled key', '/echo', { key: 'lg_\nsecret' }, /^LEASEGATE_KEY holds a character that no key has\.$/],
  ['an address with no scheme', '/echo', { url: 'localhost:4700' }, /^LEASEGATE_URL must be/],
  ['no server', '/echo', { url: `http://127.0.0.1:${await freePort()}` }, /^Cannot reach .*ECONNREFUSED/],
])('%s becomes one line', async (_, path, options, line) => {
  await expect(api('GET', path, { url, key: 'lg_admin_1', ...options })).rejects.toThrow(line)
})
