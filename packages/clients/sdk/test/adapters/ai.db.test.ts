import { generateText, stepCountIs, tool } from 'ai'
import { MockLanguageModelV4 } from 'ai/test'
import { expect, it } from 'vitest'
import { guardTools } from '../../src/adapters/ai.ts'
import { useGate } from '../gate.ts'
import { behavesAsAnAdapter, schema } from './behaviour.ts'

const gate = useGate()

async function start(guard, execute, args) {
  const model = new MockLanguageModelV4({
    async doGenerate({ prompt }) {
      const last = prompt.at(-1)
      const part =
        last.role === 'tool'
          ? { type: 'text', text: JSON.stringify(last.content) }
          : { type: 'tool-call', toolCallId: 'call_1', toolName: 'refund', input: JSON.stringify(args) }
      const finishReason = { unified: part.type === 'text' ? 'stop' : 'tool-calls' }
      return { content: [part], finishReason, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] }
    },
  })
  const guarded = guardTools(guard, { refund: tool({ inputSchema: schema, execute }) }, { refund: 'payments.refund' })
  const generate = (messages) => generateText({ model, messages, stopWhen: stepCountIs(3), ...guarded })

  const asked = [{ role: 'user', content: 'Refund it.' }]
  const result = await generate(asked)
  const request = result.content.find(({ type }) => type === 'tool-approval-request')
  if (!request) return { heard: result.text }
  expect(request.reason).toContain('/actions/act_')
  const answer = {
    role: 'tool',
    content: [{ type: 'tool-approval-response', approvalId: request.approvalId, approved: true }],
  }
  return { resume: async () => (await generate([...asked, ...result.responseMessages, answer])).text }
}

behavesAsAnAdapter(gate, start)

it('finishes a streaming tool before it settles', async () => {
  const { guard } = await gate.guard()
  const task = await guard.createTask()
  async function* execute() {
    yield 'Starting'
    yield `In flight: ${(await task.status()).usage.inFlight}`
  }
  expect((await task.run(() => start(guard, execute, gate.order(900)))).heard).toContain('In flight: 1')
})

it('refuses a tool that has no operation', async () => {
  const { guard } = await gate.guard()
  const tools = { search: tool({ inputSchema: schema, execute: () => '' }) }
  expect(() => guardTools(guard, tools, {})).toThrow('search needs an operation')
  expect(guardTools(guard, tools, { search: false }).tools.search).toBe(tools.search)
})
