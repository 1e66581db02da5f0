import { Client } from '@modelcontextprotocol/client'
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server'
import { expect, it, onTestFinished } from 'vitest'
import { guardTool, toolContext } from '../../src/adapters/mcp.ts'
import { useGate } from '../gate.ts'
import { behavesAsAnAdapter, schema } from './behaviour.ts'

const gate = useGate()
const text = (text) => ({ content: [{ type: 'text', text }] })

async function connect(definition, callback) {
  const server = new McpServer({ name: 'billing', version: '1' })
  server.registerTool('tool', definition, callback)
  const client = new Client({ name: 'test', version: '1' })
  const [near, far] = InMemoryTransport.createLinkedPair()
  await Promise.all([server.connect(far), client.connect(near)])
  onTestFinished(() => client.close())
  return (args) => client.callTool({ name: 'tool', arguments: args })
}

behavesAsAnAdapter(gate, async (guard, execute, args) => {
  const options = { operation: 'payments.refund', waitMs: 0 }
  const call = await connect(
    { inputSchema: schema },
    guardTool(guard, options, (leased) => {
      const result = execute(leased)
      return typeof result === 'string' ? text(result) : result
    }),
  )
  const resume = async () => (await call(args)).content[0].text
  return { heard: await resume(), resume }
})

it.each([
  ['unknown', undefined],
  ['failed', ({ result }) => result.content[0].text === 'Declined'],
])('passes on an error result, and settles it %s', async (state, failedWhen) => {
  const { guard } = await gate.guard()
  let actionId = ''
  const decline = () => {
    actionId = toolContext().actionId
    return { ...text('Declined'), isError: true }
  }
  const call = await connect(
    { inputSchema: schema },
    guardTool(guard, { operation: 'payments.refund', failedWhen }, decline),
  )
  expect(await call(gate.order(900))).toMatchObject({ ...text('Declined'), isError: true })
  expect((await gate.action(actionId)).state).toBe(state)
})

it('guards a tool that takes no input', async () => {
  const { guard } = await gate.guard()
  const call = await connect(
    {},
    guardTool(guard, 'tickets.read', (context) => text(context.mcpReq.method)),
  )
  expect(await call()).toMatchObject(text('tools/call'))
})
