import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'

const STOP_GRACE_MS = 15_000

export interface Child {
  readonly process: ChildProcess
  /** Says how it ended. Never rejects. */
  readonly ended: Promise<string>
  hasEnded(): boolean
  /** Asks it to stop, and kills it if it takes too long. */
  stop(signal?: NodeJS.Signals): Promise<void>
}

/**
 * Starts a long-running program in its own session, so that Ctrl-C reaches only the parent, which stops its children
 * in order. A shell waits on a pipe from the parent and stops the child if the parent is killed outright.
 */
export function startChild(
  program: string,
  args: readonly string[],
  options: SpawnOptions,
  stopSignal: NodeJS.Signals = 'SIGTERM',
): Child {
  const child = spawn(program, args, { ...options, detached: true })
  const script = `read _; kill -s ${stopSignal.slice(3)} ${child.pid}`
  const lifeline = child.pid
    ? spawn('/bin/sh', ['-c', script], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] })
    : undefined
  const ended = once(child, 'exit')
    .then(
      ([code, signal]) => signal ?? `exit ${code}`,
      (error: Error) => error.message,
    )
    .finally(() => lifeline?.kill('SIGKILL'))
  return {
    process: child,
    ended,
    hasEnded: () => child.exitCode !== null || child.signalCode !== null,
    async stop(signal = stopSignal) {
      child.kill(signal)
      const timer = setTimeout(() => child.kill('SIGKILL'), STOP_GRACE_MS)
      await ended
      clearTimeout(timer)
    },
  }
}

/** Listens and lets go again. Port 0 finds a free one; a taken port throws. */
export async function probePort(port = 0, host = '127.0.0.1'): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(port, host)
  await once(server, 'listening')
  const address = server.address() as AddressInfo
  await once(server.close(), 'close')
  return address.port
}
