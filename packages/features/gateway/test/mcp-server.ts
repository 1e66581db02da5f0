import { randomUUID } from 'node:crypto'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { startHttpServer } from '@leasegate/outbound/testing'
import { createMcpHandler, Server, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server'

export const text = (value) => ({ content: [{ type: 'text', text: value }] })

/**
 * A real MCP server on loopback that speaks one revision. Tests change `definitions` to change what it lists, and count
 * its effects in `calls`. `guard` may answer a request in its place.
 */
export async function startMcpServer({
  revision = '2026-07-28',
  tools,
  prompts = {},
  readResource,
  instructions,
  guard,
}) {
  const describe = (name) => ({ name, description: `Does ${name}.` })
  const definitions = Object.fromEntries(
    Object.keys(tools).map((name) => [name, { ...describe(name), inputSchema: { type: 'object' } }]),
  )
  const calls = []
  const sessions = new Map()

  function createServer() {
    const resources = { subscribe: true, listChanged: true }
    const capabilities = { tools: { listChanged: true }, prompts: { listChanged: true }, logging: {}, completions: {} }
    const server = new Server(
      { name: 'fixture', version: '1' },
      { instructions, capabilities: { ...capabilities, ...(readResource && { resources }) } },
    )
    const handlers = {
      'tools/list': () => ({ tools: Object.values(definitions) }),
      'tools/call': ({ params }, context) => {
        calls.push(params)
        return tools[params.name](params.arguments, context, announce)
      },
      'prompts/list': () => ({ prompts: Object.keys(prompts).map(describe) }),
      'prompts/get': ({ params }, context) => prompts[params.name](params.arguments, context),
      'completion/complete': () => ({ completion: { values: ['paris'] } }),
      ...(readResource && {
        'resources/list': () => ({
          resources: ['static-text', 'static-binary'].map((name) => ({ ...describe(name), uri: `test://${name}` })),
        }),
        'resources/templates/list': () => ({
          resourceTemplates: [{ name: 'data', uriTemplate: 'test://template/{id}/data' }],
        }),
        'resources/read': ({ params }) => ({ contents: [readResource(params.uri)] }),
        'resources/subscribe': () => ({}),
        'resources/unsubscribe': () => ({}),
      }),
    }
    for (const [method, handler] of Object.entries(handlers)) server.setRequestHandler(method, handler)
    return server
  }

  const modern = createMcpHandler(createServer, { legacy: 'reject' })
  async function legacy(request, options) {
    const known = sessions.get(request.headers.get('mcp-session-id'))
    if (known) return known.transport.handleRequest(request, options)
    if (options.parsedBody?.method !== 'initialize') return new Response(null, { status: 404 })
    const [id, server] = [randomUUID(), createServer()]
    const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id })
    sessions.set(id, server)
    await server.connect(transport)
    transport.onclose = () => sessions.delete(id)
    return transport.handleRequest(request, options)
  }

  async function announce(what = 'tools') {
    modern.bus.publish({ kind: `${what}_list_changed` })
    for (const server of sessions.values()) await server.notification({ method: `notifications/${what}/list_changed` })
  }

  const http = await startHttpServer(async (received, response) => {
    if (await guard?.(received, response)) return
    const { method, headers, body } = received
    const closed = new AbortController()
    response.on('close', () => closed.abort())
    const request = new Request('http://localhost/mcp', { method, headers, signal: closed.signal })
    const options = { parsedBody: body.length > 0 ? JSON.parse(body) : undefined }
    const answer = await (revision === '2026-07-28' ? modern.fetch : legacy)(request, options)
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).flushHeaders()
    await pipeline(answer.body ? Readable.fromWeb(answer.body) : [], response).catch(() => {})
  })
  return { ...http, url: `${http.url}/mcp`, definitions, calls, sessions, announce }
}
