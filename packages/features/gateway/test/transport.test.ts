import { connectClient } from '@leasegate/relay/mcp'
import { expect, test } from 'vitest'
import { Transport } from '../src/mcp/transport.ts'
import { startMcpServer } from './mcp-server.ts'

test('a result that comes on a resumed stream keeps its digits', async ({ onTestFinished }) => {
  const row = '{"id":12345678901234567891}'
  function guard({ headers, body }, response) {
    const send = (event) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`${event}\n\n`)
    if (String(body).includes('tools/call')) return send(`id: ${JSON.parse(body).id}\nretry: 1\ndata: `)
    const id = headers['last-event-id']
    return id && send(`data: {"jsonrpc":"2.0","id":${id},"result":{"content":[],"structuredContent":${row}}}`)
  }
  const server = await startMcpServer({ revision: '2025-11-25', tools: {}, guard })
  onTestFinished(() => server.close())
  const client = await connectClient({ kind: 'http', dial: async () => new Transport(new URL(server.url), fetch) })
  onTestFinished(() => client.close())
  expect(JSON.stringify((await client.callTool({ name: 'row' })).structuredContent)).toBe(row)
})
