import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'

/**
 * A network in front of the real gate. `fault(path, count)` may return 'lose' (the gate acts, its answer is lost),
 * 'refuse' (the gate never hears), `{ delayMs }`, or a status, as a load balancer would send.
 */
export async function startProxy(target, fault = () => undefined) {
  const paths = []
  const server = createServer((incoming, outgoing) => {
    const path = incoming.url.replace(/act_\w+/, 'ID').replace(/\?.*/, '')
    paths.push(path)
    const chosen = fault(path, paths.filter((seen) => seen === path).length)
    if (chosen === 'refuse') return incoming.destroy()
    if (typeof chosen === 'number') return outgoing.writeHead(chosen).end('Try later')
    const onward = request(target + incoming.url, { method: incoming.method, headers: incoming.headers })
    onward.on('response', async (answer) => {
      if (chosen === 'lose') return outgoing.destroy()
      if (chosen?.delayMs) await sleep(chosen.delayMs)
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers))
    })
    onward.on('error', () => outgoing.destroy())
    outgoing.on('close', () => outgoing.writableEnded || onward.destroy())
    incoming.pipe(onward)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const close = () => server.close().closeAllConnections()
  return { url: `http://127.0.0.1:${server.address().port}`, paths, close }
}
