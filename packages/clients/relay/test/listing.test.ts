import { InMemoryTransport, ProtocolError, Server } from '@modelcontextprotocol/server'
import { expect, test } from 'vitest'
import { connectClient, listServer } from '../src/mcp/client.ts'

const page = (name, nextCursor?) => ({ tools: [{ name, inputSchema: { type: 'object' } }], nextCursor })

/** The server declares prompts and does not serve them. `pages` has the first page under `start`. */
async function namesIn(pages) {
  const server = new Server({ name: 'paged', version: '1' }, { capabilities: { tools: {}, prompts: {} } })
  server.setRequestHandler(
    'tools/list',
    ({ params }) => pages[params?.cursor ?? 'start'] ?? Promise.reject(new ProtocolError(-32602, 'Invalid cursor')),
  )
  const [near, far] = InMemoryTransport.createLinkedPair()
  await server.connect(far)
  const client = await connectClient({ kind: 'stdio', dial: async () => near })
  const { tools } = await listServer(client).finally(() => client.close())
  return tools.map(({ name }) => name)
}

test.for([
  ['an empty page among the others', { start: page('a', '1'), 1: { tools: [], nextCursor: '2' }, 2: page('b') }],
  ['an empty cursor that leads on', { start: page('a', ''), '': page('b') }],
  ['an empty cursor that starts again', { start: page('a', '1'), 1: page('b', ''), '': page('a', '1') }],
  ['an empty cursor that is refused', { start: page('a', '1'), 1: page('b', '') }],
  ['null for a list and a cursor', { start: page('a', '1'), 1: page('b', '2'), 2: { tools: null, nextCursor: null } }],
])('a listing is whole with %s', async ([, pages]) => {
  expect(await namesIn(pages)).toEqual(['a', 'b'])
})

test('a listing that fails midway, or never ends, is no listing', async () => {
  await expect(namesIn({ start: page('a', 'gone') })).rejects.toThrow('Invalid cursor')
  await expect(namesIn({ start: page('a', 'start') })).rejects.toThrow('more than 100 pages')
})
