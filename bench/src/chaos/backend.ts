import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

interface Effect {
  readonly key: string
  readonly action: string
  readonly root: string
  readonly cost: number
}

export interface Backend extends AsyncDisposable {
  /** It does not deduplicate, so an effect that is asked for twice is here twice. */
  readonly effects: readonly Effect[]
  perform(effect: Effect): Promise<void>
}

export async function startBackend(): Promise<Backend> {
  const effects: Effect[] = []
  const server = createServer(async (request, response) => {
    effects.push((await json(request)) as Effect)
    response.end()
  }).listen(0, '127.0.0.1')
  server.keepAliveTimeout = 0
  await once(server, 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    effects,
    perform: async (effect) => void (await (await fetch(url, { method: 'POST', body: JSON.stringify(effect) })).text()),
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  }
}
