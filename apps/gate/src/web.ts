import replyFrom from '@fastify/reply-from'
import { Problem } from '@leasegate/contract'
import type { FastifyInstance } from 'fastify'
import { sendProblem } from './problems.ts'

/** Hands all that is not the gate's to the web app, so that users see one origin. */
export async function forwardToWeb(app: FastifyInstance, webUrl: string, publicUrl: string): Promise<void> {
  // Live pages hold a connection each, for as long as they are open.
  await app.register(replyFrom, {
    base: webUrl,
    undici: { connections: null, bodyTimeout: 0 } as object,
    disableRequestLogging: true,
    destroyAgent: true,
    retryMethods: [],
  })
  const proto = new URL(publicUrl).protocol.slice(0, -1)
  const streams = new Set<{ destroy(): void }>()
  app.addHook('preClose', async () => {
    for (const response of streams) response.destroy()
  })
  app.removeAllContentTypeParsers()
  app.addContentTypeParser('*', (_request, stream, done) => done(null, stream))
  app.all('/*', (request, reply) => {
    if (request.headers.accept === 'text/event-stream') {
      streams.add(reply.raw.once('close', () => streams.delete(reply.raw)))
    }
    return reply.from(undefined, {
      rewriteRequestHeaders: (_, headers) => ({
        ...headers,
        host: request.host,
        'x-forwarded-for': request.ip,
        'x-forwarded-host': request.host,
        'x-forwarded-proto': proto,
      }),
      onError: (_, { error }) => {
        const detail = 'The dashboard is starting, or is down. Try again in a moment.'
        sendProblem(new Problem('UNAVAILABLE', detail, { retryAfter: 1 }, { cause: error }), request, reply)
      },
    })
  })
}

export async function pingWeb(webUrl: string): Promise<void> {
  await fetch(new URL('/icon.svg', webUrl), { method: 'HEAD', redirect: 'manual', signal: AbortSignal.timeout(5000) })
}
