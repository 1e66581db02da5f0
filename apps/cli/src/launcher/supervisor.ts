import { setTimeout as sleep } from 'node:timers/promises'
import { say } from '../../bootstrap/output.js'
import { type Identity, identify, isRunning } from '../../bootstrap/processes.js'
import type { Child } from './child.ts'
import { readPrivate, writePrivate } from './settings.ts'

const RECORD = 'run/children.json'
const FIRST_RETRY_MS = 100
const LONGEST_RETRY_MS = 30_000
const ORPHAN_GRACE_MS = 5000

/** Starts a part, and hands over each process as soon as it exists. */
type Start = (adopt: (child: Child) => void) => void | Promise<void>

/** Keeps the parts running, and stops them in the reverse of the order they were added. */
export class Supervisor {
  readonly #children = new Map<string, Child>()
  readonly #restarts = new Map<string, Start>()
  #stopping: Promise<void> | undefined

  async add(name: string, start: Start): Promise<void> {
    this.#restarts.set(name, start)
    await this.#start(name, start)
  }

  /** Until `keepAlive`, a part that ends has failed to start: trying again would only hide the cause. */
  assertAllRunning = async (): Promise<void> => {
    for (const [name, child] of this.#children) {
      if (child.hasEnded()) throw new Error(`The ${name} did not start (${await child.ended}).`)
    }
  }

  keepAlive(): void {
    for (const [name, start] of this.#restarts) void this.#watch(name, start)
  }

  stop(): Promise<void> {
    this.#stopping ??= (async () => {
      for (const child of [...this.#children.values()].reverse()) await child.stop()
    })()
    return this.#stopping
  }

  async #start(name: string, start: Start): Promise<void> {
    if (this.#stopping) throw new Error('Stopped.')
    await start((child) => {
      this.#children.set(name, child)
      if (this.#stopping) void child.stop()
      const identities = [...this.#children.values()].filter((one) => !one.hasEnded())
      writePrivate(RECORD, JSON.stringify(identities.flatMap(({ process }) => identify(process.pid ?? 0) ?? [])))
    })
  }

  async #watch(name: string, start: Start): Promise<void> {
    for (let delayMs = FIRST_RETRY_MS; ; delayMs = Math.min(delayMs * 2, LONGEST_RETRY_MS)) {
      const startedMs = Date.now()
      const how = await this.#children.get(name)?.ended
      if (this.#stopping) return
      if (Date.now() - startedMs > LONGEST_RETRY_MS) delayMs = FIRST_RETRY_MS
      say(
        `The ${name} ended (${how}). Starting it again${delayMs < 1000 ? '' : ` in ${Math.round(delayMs / 1000)} s`}.`,
      )
      await sleep(delayMs)
      await this.#start(name, start).catch((error: Error) => this.#stopping ?? say(error.message))
    }
  }
}

/** Ends what a killed launcher left behind. A recorded id that now belongs to another process is left alone. */
export async function endOrphans(): Promise<void> {
  const recorded: Identity[] = JSON.parse(readPrivate(RECORD) ?? '[]')
  const signalAll = (signal: NodeJS.Signals) => {
    for (const { pid } of recorded.filter(isRunning)) {
      try {
        process.kill(pid, signal)
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error
      }
    }
  }
  if (!recorded.some(isRunning)) return
  say('Stopping what the last run left behind…')
  signalAll('SIGINT')
  for (const deadlineMs = Date.now() + ORPHAN_GRACE_MS; recorded.some(isRunning); await sleep(50)) {
    if (Date.now() > deadlineMs) signalAll('SIGKILL')
  }
}
