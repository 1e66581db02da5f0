import { setTimeout as sleep } from 'node:timers/promises'
import {
  MissingRequiredClientCapabilityError,
  ProtocolError,
  ResourceNotFoundError,
} from '@modelcontextprotocol/server'
import { text } from './mcp-server.ts'

// The tools, prompts and resources that the MCP conformance suite expects of the server that it tests.

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=='
const image = { type: 'image', data: PNG, mimeType: 'image/png' }
const embedded = (uri) => ({ type: 'resource', resource: { uri, mimeType: 'text/plain', text: 'Embedded.' } })
const words = (value) => ({ type: 'text', text: value })

const form = (properties) => ({
  method: 'elicitation/create',
  params: { message: 'Please answer', requestedSchema: { type: 'object', properties } },
})
const name = form({ name: { type: 'string' } })
const sampling = {
  method: 'sampling/createMessage',
  params: { messages: [{ role: 'user', content: words('Hello?') }], maxTokens: 100 },
}
const roots = { method: 'roots/list', params: {} }
const needs = (inputRequests, requestState?) => ({ resultType: 'input_required', inputRequests, requestState })

/** Asks until it has every answer, then quotes them. */
const asks =
  (requests, state?, done = text) =>
  (_, { mcpReq: { inputResponses = {}, requestState } }) => {
    if (requestState() !== undefined && requestState() !== state)
      throw new ProtocolError(-32602, 'Invalid requestState')
    const isAnswered = Object.keys(requests).every((key) => inputResponses[key])
    return isAnswered ? done(`state-ok ${JSON.stringify(inputResponses)}`) : needs(requests, state)
  }

const inSteps = (step) => async (_, context) => {
  for (const progress of [0, 50, 100]) await step(progress, context.mcpReq).then(() => sleep(20))
  return text('Done.')
}
const logs = inSteps((progress, { log }) => log('info', `At ${progress}`))
const capabilitiesOf = ({ mcpReq }) => mcpReq.envelope?.['io.modelcontextprotocol/clientCapabilities'] ?? {}
const titled = ['a', 'b'].map((value) => ({ const: value, title: value.toUpperCase() }))

export const tools = {
  test_simple_text: () => text('This is a simple text response for testing.'),
  test_image_content: () => ({ content: [image] }),
  test_audio_content: () => ({ content: [{ type: 'audio', data: 'UklGRg==', mimeType: 'audio/wav' }] }),
  test_embedded_resource: () => ({ content: [embedded('test://embedded-resource')] }),
  test_multiple_content_types: () => ({ content: [words('Several:'), image, embedded('test://mixed')] }),
  test_error_handling: () => ({ ...text('This tool intentionally returns an error for testing'), isError: true }),
  test_tool_with_logging: logs,
  test_logging_tool: logs,
  test_tool_with_progress: inSteps(async (progress, { notify, _meta: { progressToken } = {} }) => {
    if (progressToken === undefined) return
    await notify({ method: 'notifications/progress', params: { progressToken, progress, total: 100 } })
  }),
  test_sampling: asks({ sampling }),
  test_elicitation: asks({ user: form({ username: { type: 'string' }, email: { type: 'string' } }) }),
  test_streaming_elicitation: asks({ name }),
  test_elicitation_sep1034_defaults: asks({
    defaults: form({
      name: { type: 'string', default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    }),
  }),
  test_elicitation_sep1330_enums: asks({
    enums: form({
      untitledSingle: { type: 'string', enum: ['option1', 'option2'] },
      titledSingle: { type: 'string', oneOf: titled },
      legacyEnum: { type: 'string', enum: ['opt1', 'opt2'], enumNames: ['One', 'Two'] },
      untitledMulti: { type: 'array', items: { type: 'string', enum: ['option1', 'option2'] } },
      titledMulti: { type: 'array', items: { anyOf: titled } },
    }),
  }),
  test_missing_capability(_, context) {
    if (capabilitiesOf(context).sampling) return text('Declared.')
    throw new MissingRequiredClientCapabilityError({ requiredCapabilities: { sampling: {} } })
  },
  test_trigger_tool_change: (_, __, announce) => announce('tools').then(() => text('Changed.')),
  test_trigger_prompt_change: (_, __, announce) => announce('prompts').then(() => text('Changed.')),
  test_input_required_result_elicitation: asks({ user_name: name }),
  test_input_required_result_sampling: asks({ capital_question: sampling }),
  test_input_required_result_list_roots: asks({ client_roots: roots }),
  test_input_required_result_request_state: asks({ confirm: form({ ok: { type: 'boolean' } }) }, 'state'),
  test_input_required_result_tampered_state: asks({ confirm: form({ ok: { type: 'boolean' } }) }, 'signed'),
  test_input_required_result_multiple_inputs: asks({ user_name: name, greeting: sampling, client_roots: roots }, 'all'),
  test_input_required_result_multi_round(_, { mcpReq }) {
    const round = Number(mcpReq.requestState() ?? 0) + 1
    return round > 2 ? text('Done.') : needs({ [`step${round}`]: name }, String(round))
  },
  test_input_required_result_capabilities: (args, context) =>
    asks(capabilitiesOf(context).elicitation ? { name } : { sampling })(args, context),
}

const messages = (...contents) => ({ messages: contents.map((content) => ({ role: 'user', content })) })

export const prompts = {
  test_simple_prompt: () => messages(words('This is a simple prompt for testing.')),
  test_prompt_with_arguments: ({ arg1, arg2 }) => messages(words(`Prompt with arg1='${arg1}', arg2='${arg2}'`)),
  test_prompt_with_embedded_resource: ({ resourceUri }) => messages(embedded(resourceUri), words('Process it.')),
  test_prompt_with_image: () => messages(image, words('Analyze it.')),
  test_input_required_result_prompt: asks({ user_context: name }, undefined, (said) => messages(words(said))),
}

export function readResource(uri) {
  if (uri === 'test://static-binary') return { uri, mimeType: 'image/png', blob: PNG }
  if (!/^test:\/\/(?:static-text|watched-resource|template\/\w+\/data)$/.test(uri)) throw new ResourceNotFoundError(uri)
  return { uri, mimeType: 'text/plain', text: `The content of ${uri}` }
}
