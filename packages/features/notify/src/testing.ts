import { createECDH, randomBytes } from 'node:crypto'
import { createRequire } from 'node:module'
import { startHttpServer, type TestServer } from '@leasegate/outbound/testing'

const ece: { decrypt(body: Buffer, options: object): Buffer } = createRequire(import.meta.url)('http_ece')

export interface PushEndpoint extends TestServer {
  /** What a browser's `PushSubscription.toJSON()` gives. */
  subscription: { endpoint: string; keys: { p256dh: string; auth: string } }
  /** What the browser would hand to the service worker. */
  messages: { title: string; body: string; url: string; tag: string }[]
  status: number
}

/** A push service and the browser behind it, on loopback. */
export async function startPushEndpoint(): Promise<PushEndpoint> {
  const privateKey = createECDH('prime256v1')
  const keys = { p256dh: privateKey.generateKeys('base64url'), auth: randomBytes(16).toString('base64url') }
  const server = await startHttpServer(({ body }, response) => {
    const plain = ece.decrypt(body, { version: 'aes128gcm', privateKey, authSecret: keys.auth })
    if (endpoint.status === 201) endpoint.messages.push(JSON.parse(plain.toString()))
    response.writeHead(endpoint.status).end()
  })
  const endpoint: PushEndpoint = {
    ...server,
    subscription: { endpoint: `${server.url}/push/1`, keys },
    messages: [],
    status: 201,
  }
  return endpoint
}
