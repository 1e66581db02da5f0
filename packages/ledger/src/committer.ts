import pg from 'pg'
import { type Commit, type Written, write } from './commit.ts'
import { Pipelines } from './pipelines.ts'

/** A group of this size gains little from sharing a commit, and would hold up the small ones. */
const SHARED_BELOW = 16
const ENOUGH_SHARERS = 24
const MAX_SHARERS = 200
const MAX_IN_FLIGHT = 2

/** Postgres refused the data, so nothing was stored, and the fault lies with one command. */
export const isDataError = (error: unknown): boolean =>
  error instanceof pg.DatabaseError && /^(22|23|54)/.test(error.code ?? '')

interface Waiting {
  readonly commit: Commit
  resolve(written: Written | Promise<Written>): void
  reject(error: unknown): void
}

/**
 * Lets the small groups of many organizations share one commit. It never waits for a lock, and what fails is tried
 * again for each organization alone, so that none can stall or fail another.
 */
export class Committer {
  readonly pool: pg.Pool
  readonly pipelines: Pipelines
  readonly #waiting: Waiting[] = []
  #inFlight = 0

  constructor(pool: pg.Pool) {
    this.pool = pool
    this.pipelines = new Pipelines(pool)
  }

  commit(commit: Commit): Promise<Written> {
    if (commit.size >= SHARED_BELOW || this.pipelines.leadsTo(commit.from.hash)) return this.pipelines.write(commit)
    return new Promise((resolve, reject) => {
      this.#waiting.push({ commit, resolve, reject })
      this.#send()
    })
  }

  /** Once enough are waiting they do not wait for the commit before them, so that gate and Postgres work at once. */
  #send(): void {
    const needed = this.#inFlight === 0 ? 1 : ENOUGH_SHARERS
    if (this.#waiting.length < needed || this.#inFlight === MAX_IN_FLIGHT) return
    this.#inFlight++
    void this.#share(this.#waiting.splice(0, MAX_SHARERS)).then(() => {
      this.#inFlight--
      this.#send()
    })
  }

  async #share(sharers: readonly Waiting[]): Promise<void> {
    const isShared = sharers.length > 1
    const alone = (commit: Commit): Promise<Written> => write(this.pool, [commit])
    try {
      const commits = sharers.map(({ commit }) => commit)
      const written = await write(this.pool, commits)
      for (const { commit, resolve } of sharers) resolve(written === null && isShared ? alone(commit) : written)
    } catch (error) {
      for (const { commit, resolve, reject } of sharers) {
        if (isShared && isDataError(error)) resolve(alone(commit))
        else reject(error)
      }
    }
  }
}
