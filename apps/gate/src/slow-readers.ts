import type { Server, Socket } from 'node:net'

const PATIENCE_MS = 60_000

/**
 * Drops a client that has stopped reading, whose answer would otherwise be held for as long as it stays connected.
 * Node's own time-out cannot tell it from a long poll, which has nothing to send.
 */
export function dropSlowReaders(server: Server): void {
  /** What each had taken at the last look, if more was waiting for it then. */
  const taken = new Map<Socket, number | undefined>()
  server.on('connection', (socket) =>
    taken.set(
      socket.once('close', () => taken.delete(socket)),
      undefined,
    ),
  )
  const timer = setInterval(() => {
    for (const [socket, before] of taken) {
      const { bytesWritten, writableLength } = socket
      if (writableLength > 0 && bytesWritten - writableLength === before) socket.destroy()
      else taken.set(socket, writableLength > 0 ? bytesWritten - writableLength : undefined)
    }
  }, PATIENCE_MS).unref()
  server.once('close', () => clearInterval(timer))
}
