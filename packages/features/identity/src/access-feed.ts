import { listen } from '@leasegate/db'

/** Triggers announce a user's id here when they lose a session or a membership changes, whichever process did it. */
const CHANNEL = 'leasegate_access'

/** Tells open streams when to check a person's access again. One connection serves the whole process. */
export class AccessFeed {
  readonly #databaseUrl: string
  readonly #watchers = new Set<{ userId: string; onChange: () => void }>()
  #stop?: () => Promise<void>

  constructor(databaseUrl: string) {
    this.#databaseUrl = databaseUrl
  }

  /** Calls `onChange` until the returned function is called. */
  watch(userId: string, onChange: () => void): () => void {
    this.#stop ??= listen(this.#databaseUrl, CHANNEL, (changed) => {
      for (const watcher of this.#watchers) if (!changed || changed === watcher.userId) watcher.onChange()
    })
    const watcher = { userId, onChange }
    this.#watchers.add(watcher)
    return () => this.#watchers.delete(watcher)
  }

  async close(): Promise<void> {
    await this.#stop?.()
  }
}
