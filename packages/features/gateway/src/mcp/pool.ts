import { Problem } from '@leasegate/contract'

interface Entry<Held> {
  readonly org: string
  readonly held: Held
  users: number
  idleSince: number
}

const MAX_OF_ONE_ORG = 250
const MAX_IN_ALL = 1000
const IDLE_MS = 5 * 60_000

/** Keeps a bounded number of connections. Only idle ones are ever closed, so no organization can cut off another's call. */
export class Pool<Held extends { close(): Promise<void> }> {
  readonly #entries = new Map<string, Entry<Held>>()
  readonly #sweep = setInterval(() => {
    for (const [key, { users, idleSince }] of this.#entries) {
      if (users === 0 && idleSince < performance.now() - IDLE_MS) this.remove(key)
    }
  }, IDLE_MS / 5).unref()

  take(org: string, key: string, create: () => Held): { held: Held; release(): void } {
    const entry = this.#entries.get(key) ?? this.#add(org, key, create)
    entry.users++
    const release = (): void => {
      entry.users--
      entry.idleSince = performance.now()
    }
    return { held: entry.held, release }
  }

  remove(key: string): void {
    this.#entries
      .get(key)
      ?.held.close()
      .catch(() => {})
    this.#entries.delete(key)
  }

  async close(): Promise<void> {
    clearInterval(this.#sweep)
    await Promise.allSettled([...this.#entries.values()].map(({ held }) => held.close()))
  }

  #add(org: string, key: string, create: () => Held): Entry<Held> {
    const all = [...this.#entries]
    const own = all.filter(([, entry]) => entry.org === org)
    const full = own.length >= MAX_OF_ONE_ORG ? own : all.length >= MAX_IN_ALL ? all : undefined
    if (full) {
      const [oldest] = full.filter(([, { users }]) => users === 0).sort(([, a], [, b]) => a.idleSince - b.idleSince)
      if (!oldest) throw new Problem('RATE_LIMITED', 'Too many MCP clients are connected.', { retryAfter: 5 })
      this.remove(oldest[0])
    }
    const entry = { org, held: create(), users: 0, idleSince: 0 }
    this.#entries.set(key, entry)
    return entry
  }
}
