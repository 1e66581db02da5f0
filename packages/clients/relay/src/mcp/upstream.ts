import { setTimeout as sleep } from 'node:timers/promises'
import {
  type Client,
  type LoggingMessageNotificationParams,
  ProtocolError,
  ProtocolErrorCode,
  type Request,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import { connectClient, listServer, SETUP_TIMEOUT_MS } from './client.ts'
import { isSessionLost } from './failures.ts'
import type { Backend, ServerNews } from './types.ts'

/** A leased call that is running, to whose client the server may speak meanwhile. */
export interface RunningCall {
  ask(request: Request, withdrawn: AbortSignal): Promise<unknown>
  log(message: LoggingMessageNotificationParams): Promise<void>
}

const MAX_LISTINGS = 5
const LISTING_PAUSE_MS = 250
const MAX_SUBSCRIPTIONS = 100

/** One client's own connection to a server. It is opened when needed, and the server is listed before it is used. */
export class Upstream {
  readonly backend: Backend
  readonly calls = new Set<RunningCall>()
  readonly #tell: (news: ServerNews) => void
  readonly #subscriptions = new Map<string, (() => Promise<unknown>) | undefined>()
  #client: Promise<Client> | undefined
  #listing: Promise<void> | undefined
  #listedAt = -Infinity
  #hasChanged = false

  constructor(backend: Backend, tell: (news: ServerNews) => void) {
    this.backend = backend
    this.#tell = tell
  }

  /** Resolves once what the server lists has been recorded, so that the next decision knows of any change. */
  async ready(): Promise<Client> {
    this.#client ??= this.#connect()
    const client = await this.#client
    await this.#listing?.catch(() => {})
    return client
  }

  /** Sends a request. When the server has lost its session, the next one gets a new connection. */
  async send<Result>(client: Client, request: (client: Client) => Promise<Result>): Promise<Result> {
    const hadSession = client.transport?.sessionId !== undefined
    try {
      return this.backend.clean(await request(client))
    } catch (error) {
      if (hadSession && isSessionLost(error)) void this.#retire(client)
      throw error
    }
  }

  /** Lists the server, unless that is under way. */
  relist(client: Client, announced: boolean): Promise<void> {
    this.#hasChanged ||= announced
    this.#listing ??= this.#list(client, announced).finally(() => {
      this.#listing = undefined
    })
    return this.#listing
  }

  async subscribe(uri: string): Promise<void> {
    if (this.#subscriptions.has(uri)) return
    if (this.#subscriptions.size >= MAX_SUBSCRIPTIONS) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `A client can watch ${MAX_SUBSCRIPTIONS} resources.`)
    }
    await this.#watch(await this.ready(), uri)
  }

  async unsubscribe(uri: string): Promise<void> {
    const stop = this.#subscriptions.get(uri)
    this.#subscriptions.delete(uri)
    await stop?.().catch(() => {})
  }

  async unsubscribeAll(): Promise<void> {
    await Promise.all([...this.#subscriptions.keys()].map((uri) => this.unsubscribe(uri)))
  }

  async close(): Promise<void> {
    const client = await this.#client?.catch(() => undefined)
    if (client) await disconnect(client)
  }

  async #connect(): Promise<Client> {
    let client: Client | undefined
    try {
      const connected = await connectClient(this.backend, (created) => this.#listenTo(created))
      client = connected
      if (connected.getProtocolEra() === 'modern') await this.#askForNews(connected)
      await this.relist(connected, false)
      for (const uri of this.#subscriptions.keys()) await this.#watch(connected, uri).catch(() => {})
      if (!connected.transport) throw new Error('The connection closed while it was set up')
      connected.onclose = () => {
        this.#client = undefined
      }
      return connected
    } catch (error) {
      this.#client = undefined
      await client?.close()
      throw error
    }
  }

  #listenTo(client: Client): void {
    // The SDK gives up on a server's stream of news with no other sign, and changes would go unheard from then on.
    client.onerror = ({ message }) => {
      if (message.startsWith('Maximum reconnection attempts')) void this.#retire(client)
    }
    for (const what of ['tools', 'prompts'] as const) {
      client.setNotificationHandler(`notifications/${what}/list_changed`, async () => {
        // Many servers announce a change as each session begins. The first listing covers that.
        if (!client.onclose && !this.#listing) return
        await this.relist(client, true).catch(() => void this.#retire(client))
        this.#tell({ kind: `${what}_list_changed` })
      })
    }
    client.setNotificationHandler('notifications/resources/list_changed', () => {
      this.#tell({ kind: 'resources_list_changed' })
    })
    client.setNotificationHandler('notifications/resources/updated', ({ params: { uri } }) => {
      if (this.#subscriptions.has(uri)) this.#tell({ kind: 'resource_updated', uri })
    })
    const latest = (): RunningCall | undefined => [...this.calls].at(-1)
    client.setNotificationHandler('notifications/message', ({ params }) => latest()?.log(this.backend.clean(params)))
    for (const method of ['elicitation/create', 'sampling/createMessage'] as const) {
      client.setRequestHandler(method, ({ params }, { mcpReq }) => {
        const call = latest()
        if (!call) throw new ProtocolError(ProtocolErrorCode.InvalidRequest, 'No leased call is running.')
        return call.ask({ method, params: this.backend.clean(params) }, mcpReq.signal) as never
      })
    }
  }

  /** In revision 2026-07-28 a server announces changes only to those who ask. */
  async #askForNews(client: Client): Promise<void> {
    const { tools, prompts, resources } = client.getServerCapabilities() ?? {}
    const filter = {
      ...(tools?.listChanged && { toolsListChanged: true }),
      ...(prompts?.listChanged && { promptsListChanged: true }),
      ...(resources?.listChanged && { resourcesListChanged: true }),
    }
    if (Object.keys(filter).length === 0) return
    const news = await client.listen(filter, { timeout: SETUP_TIMEOUT_MS }).catch(() => undefined)
    void news?.closed.then(() => this.#retire(client))
  }

  /** Has the next call connect, and so list the server, afresh. Running calls may finish first. */
  async #retire(client: Client): Promise<void> {
    if (client.onclose && client.transport) this.#client = undefined
    client.onclose = undefined
    const running = [...this.calls]
    while (running.some((call) => this.calls.has(call))) await sleep(1000, undefined, { ref: false })
    await disconnect(client)
  }

  async #watch(client: Client, uri: string): Promise<void> {
    if (client.getProtocolEra() === 'modern') {
      this.#subscriptions.set(uri, (await client.listen({ resourceSubscriptions: [uri] })).close)
    } else {
      await client.subscribeResource({ uri })
      this.#subscriptions.set(uri, () => client.unsubscribeResource({ uri }))
    }
  }

  async #list(client: Client, announced: boolean): Promise<void> {
    let { epoch } = await this.backend.beginListing(announced)
    for (let tries = 0; tries < MAX_LISTINGS; tries++) {
      const pauseMs = this.#listedAt + LISTING_PAUSE_MS - performance.now()
      if (pauseMs > 0) await sleep(pauseMs)
      this.#hasChanged = false
      const listing = this.backend.clean(await listServer(client))
      this.#listedAt = performance.now()
      if (this.#hasChanged) continue
      await this.backend.recordListing(epoch, listing)
      if (!this.#hasChanged) return
      ;({ epoch } = await this.backend.beginListing(true))
    }
    throw new RangeError("The server's list does not stop changing")
  }
}

export async function disconnect(client: Client): Promise<void> {
  const { transport } = client
  if (transport instanceof StreamableHTTPClientTransport) {
    await Promise.race([transport.terminateSession().catch(() => {}), sleep(2000, undefined, { ref: false })])
  }
  await client.close()
}
