import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import { type Backend, type Limits, NOBODY } from './backends.ts'
import { SandboxError } from './error.ts'

export interface Execution {
  exitCode: number
  /** Why it was stopped, if it was. */
  stopped?: 'time' | 'output' | 'aborted'
}

export interface Job {
  folder: string
  command: string[]
  limits: Limits
  stdin?: Buffer
  signal?: AbortSignal
  onOutput(stream: 'stdout' | 'stderr', chunk: Buffer): void
}

/** Runs the command to its end or its limits. When this resolves, nothing that it started in a sandbox is left. */
export async function execute(
  backend: Backend,
  { folder, command, limits, stdin, signal, onOutput }: Job,
): Promise<Execution> {
  if (signal?.aborted) return { exitCode: 137, stopped: 'aborted' }
  const {
    argv: [program = '', ...args],
    env,
    asNobody,
    cleanUp,
  } = backend.launch(folder, command, limits)
  const child = spawn(program, args, {
    cwd: folder,
    env,
    detached: true,
    ...(asNobody && { uid: NOBODY, gid: NOBODY }),
  })
  let stopped: Execution['stopped']
  const killGroup = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL')
    } catch {
      // It has ended by itself.
    }
  }
  const stop = (why: Execution['stopped']): void => {
    if (stopped) return
    stopped = why
    killGroup()
    if (cleanUp) spawnSync(cleanUp[0] ?? '', cleanUp.slice(1), { timeout: 30_000 })
    child.stdout.destroy()
    child.stderr.destroy()
  }

  let room = limits.outputBytes
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream].on('data', (chunk: Buffer) => {
      if (room > 0) onOutput(stream, chunk.subarray(0, room))
      room -= chunk.length
      if (room < 0) stop('output')
    })
  // A command may exit without reading its input.
  child.stdin.on('error', () => {}).end(stdin)
  const timer = setTimeout(stop, limits.timeoutMs, 'time')
  const abort = (): void => stop('aborted')
  signal?.addEventListener('abort', abort)
  try {
    const [status, killer] = (await once(child, 'close')) as [number | null, NodeJS.Signals]
    return {
      exitCode: stopped ? (stopped === 'time' ? 124 : 137) : (status ?? 128 + constants.signals[killer]),
      stopped,
    }
  } catch (error) {
    throw new SandboxError(`${program} could not be started: ${(error as NodeJS.ErrnoException).code}`)
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', abort)
  }
}
