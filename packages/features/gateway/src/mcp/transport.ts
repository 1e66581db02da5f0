import type { Fetch } from '@leasegate/outbound'
import { mayHoldLargeInteger, parseExactly } from '@leasegate/relay/mcp'
import { type JSONRPCMessage, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { createParser } from 'eventsource-parser'

type SendOptions = Parameters<StreamableHTTPClientTransport['send']>[1]

type Answered = { id?: unknown; result?: { structuredContent?: unknown } }

/** Shows `see` each message in the answer to a tool call, before the SDK reads it. */
async function observe(response: Response, see: (json: string) => void): Promise<Response> {
  if (response.status !== 200 || !response.body) return response
  if (!response.headers.get('content-type')?.toLowerCase().startsWith('text/event-stream')) {
    const json = await response.text()
    see(json)
    return new Response(json, response)
  }
  const [decoder, events] = [new TextDecoder(), createParser({ onEvent: ({ data }) => see(data) })]
  const tap = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      events.feed(decoder.decode(chunk, { stream: true }))
      output.enqueue(chunk)
    },
  })
  return new Response(response.body.pipeThrough(tap), response)
}

/** The SDK's transport, which would round the large integers in a tool's structured result. */
export class Transport extends StreamableHTTPClientTransport {
  constructor(url: URL, fetch: Fetch) {
    const exact = new Map<unknown, unknown>()
    super(url, {
      async fetch(input, init) {
        const response = await fetch(input, init)
        if (typeof init?.body !== 'string' || !init.body.includes('"method":"tools/call"')) return response
        return observe(response, (json) => {
          if (!mayHoldLargeInteger(json)) return
          try {
            const { id, result } = parseExactly(json) as Answered
            if (result?.structuredContent !== undefined) exact.set(id, result.structuredContent)
          } catch {
            // The SDK is about to report it.
          }
        })
      },
    })
    // A client calls the handler that it finds here before its own.
    this.onmessage = (message) => {
      const { id, result } = message as Answered
      if (!result || !exact.has(id)) return
      result.structuredContent = exact.get(id)
      exact.delete(id)
    }
  }

  /** The SDK would wait out the time-out of a request whose stream has ended without an answer. */
  override send(message: JSONRPCMessage, options?: SendOptions): Promise<void> {
    if (!('method' in message && 'id' in message)) return super.send(message, options)
    const error = {
      code: -32603,
      message: 'The connection to the server ended before its answer, or that was too large.',
    }
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error })
    return super.send(message, { ...options, onRequestStreamEnd: options?.onRequestStreamEnd ?? onRequestStreamEnd })
  }
}
