import { expect, test } from 'vitest'
import { connectClient } from '../src/mcp/client.ts'
import { parseExactly } from '../src/mcp/integers.ts'
import { LocalTransport } from '../src/mcp/local-transport.ts'

const json = '{"id":9007199254740993,"rate":0.12345678901234567891,"small":7,"ratio":0.5,"text":"9007199254740993"}'

test('only numbers that would be rounded are kept as their source', () => {
  expect(JSON.stringify(parseExactly(json))).toBe(json)
  expect(parseExactly(json)).toMatchObject({ small: 7, ratio: 0.5, text: '9007199254740993' })
})

/** Its answer is longer than a pipe holds, so it arrives in pieces. */
const SERVER = `
require('node:readline').createInterface(process.stdin).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = method === 'initialize'
    ? JSON.stringify({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'a', version: '1' } })
    : '{"content":[{"type":"text","text":"' + 'é'.repeat(99999) + '"}],"structuredContent":${json}}'
  if (id !== undefined) console.log('{"jsonrpc":"2.0","id":' + id + ',"result":' + result + '}')
})`

test("a local server's structured result keeps its digits", async ({ onTestFinished }) => {
  const dial = async () => new LocalTransport({ command: process.execPath, args: ['-e', SERVER] })
  const client = await connectClient({ kind: 'stdio', dial })
  onTestFinished(() => client.close())
  expect(JSON.stringify((await client.callTool({ name: 'row' })).structuredContent)).toBe(json)
})
