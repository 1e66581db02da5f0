import pg from 'pg'
import { type Commit, type Written, write } from './commit.ts'
import { Pipelines } from './pipelines.ts'

/** A group of this size gains little from sharing a commit, and would hold up the small ones. */
const SHARED_BELOW = 16
const MAX_SHARERS = 200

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
  #isWriting = false

  constructor(pool: pg.Pool) {
    this.pool = pool
    this.pipelines = new Pipelines(pool)
  }

  commit(commit: Commit): Promise<Written> {
    if (commit.size >= SHARED_BELOW || this.pipelines.leadsTo(commit.from.hash)) return this.pipelines.write(commit)
    return new Promise((resolve, reject) => {
      this.#waiting.push({ commit, resolve, reject })
      if (!this.#isWriting) void this.#drain()
    })
  }

  async #drain(): Promise<void> {
    this.#isWriting = true
    while (this.#waiting.length > 0) {
      const sharers = this.#waiting.splice(0, MAX_SHARERS)
      const isShared = sharers.length > 1
      const alone = (commit: Commit): Promise<Written> => write(this.pool, [commit])
      try {
        const written = await write(
          this.pool,
          sharers.map(({ commit }) => commit),
        )
        for (const { commit, resolve } of sharers) resolve(written === null && isShared ? alone(commit) : written)
      } catch (error) {
        for (const { commit, resolve, reject } of sharers) {
          if (isShared && isDataError(error)) resolve(alone(commit))
          else reject(error)
        }
      }
    }
    this.#isWriting = false
  }
}
