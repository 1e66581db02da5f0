import { Command, MemorySaver } from '@langchain/langgraph'
import { createAgent, FakeToolCallingModel, ToolMessage, tool } from 'langchain'
import { expect, it } from 'vitest'
import { guardTool } from '../../src/adapters/langchain.ts'
import { useGate } from '../gate.ts'
import { behavesAsAnAdapter, schema } from './behaviour.ts'

const gate = useGate()
const guarded = (guard, execute) => guardTool(guard, 'payments.refund', tool(execute, { name: 'refund', schema }))

behavesAsAnAdapter(gate, async (guard, execute, args) => {
  const model = new FakeToolCallingModel({ toolCalls: [[{ name: 'refund', args, id: 'call_1' }], [], []] })
  const agent = createAgent({ model, tools: [guarded(guard, execute)], checkpointer: new MemorySaver() })
  const config = { configurable: { thread_id: '1' } }
  const heard = ({ messages }) => messages.findLast(({ type }) => type === 'tool').content

  const result = await agent.invoke({ messages: 'Refund it.' }, config)
  if (!result.__interrupt__) return { heard: heard(result) }
  expect(result.__interrupt__).toMatchObject([{ value: { leasegate: { operation: 'payments.refund' } } }])
  return { resume: async () => heard(await agent.invoke(new Command({ resume: true }), config)) }
})

it('waits for a person when there is no graph to interrupt', async () => {
  const { guard, asked } = await gate.guard()
  const result = guarded(guard, () => 'Refunded.').invoke(gate.order(12_000))
  await gate.approve((await asked()).actionId)
  expect(await result).toBe('Refunded.')
})

it('does not take a message with the status error for a success', async () => {
  const { guard } = await gate.guard()
  const message = new ToolMessage({ content: 'Timed out', status: 'error', tool_call_id: 'call_1' })
  const [refund, args] = [guarded(guard, () => message), gate.order(900)]
  expect(await refund.invoke(args)).toBe(message)
  await expect(refund.invoke(args)).rejects.toMatchObject({ code: 'OUTCOME_UNRESOLVED' })
})
