import { once } from 'node:events'
import { connect, createServer } from 'node:net'

/** A TCP proxy on loopback in front of a test's database, which can stall or go down. */
export async function startLink(databaseUrl: string) {
  const target = new URL(databaseUrl)
  const sockets = new Set()
  let isStalled = false
  const server = createServer((near) => {
    const far = connect(Number(target.port), target.hostname)
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from)
      from.on('data', (chunk) => to.write(chunk)).on('error', () => {})
      from.on('close', () => sockets.delete(from) && to.destroy())
      if (isStalled) from.pause()
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  return {
    url: Object.assign(new URL(databaseUrl), { hostname: '127.0.0.1', port }).href,
    /** Connections are accepted and stay open, and nothing passes. */
    stall() {
      isStalled = true
      for (const socket of sockets) socket.pause()
    },
    /** Connections are dropped, and new ones refused. */
    cut() {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
    async mend() {
      isStalled = false
      for (const socket of sockets) socket.resume()
      if (!server.listening) await once(server.listen(port, '127.0.0.1'), 'listening')
    },
  }
}
