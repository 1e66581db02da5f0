import { Agent, RunState, run, setTracingDisabled } from '@openai/agents'
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from '@openai/agents/testing'
import { guardTool } from '../../src/adapters/openai-agents.ts'
import { useGate } from '../gate.ts'
import { behavesAsAnAdapter, schema } from './behaviour.ts'

setTracingDisabled(true)

behavesAsAnAdapter(useGate(), async (guard, execute, args) => {
  const repeat = modelResponder(({ request }) => [assistantMessage(JSON.stringify(request.input.at(-1)))])
  const agent = new Agent({
    name: 'Support',
    model: new ScriptedModel([[functionCall('refund', args, { callId: 'call_1' })], repeat, repeat]),
    tools: [
      guardTool(guard, 'payments.refund', { name: 'refund', description: 'Refunds', parameters: schema, execute }),
    ],
  })
  const result = await run(agent, 'Refund it.')
  if (result.interruptions.length === 0) return { heard: result.finalOutput }
  const saved = result.state.toString()
  return {
    async resume() {
      const state = await RunState.fromString(agent, saved)
      state.approve(state.getInterruptions()[0])
      return (await run(agent, state)).finalOutput
    },
  }
})
