import type pg from 'pg'
import { type Commit, type Written, write } from './commit.ts'

interface Pipeline {
  readonly client: Promise<pg.PoolClient>
  inFlight: number
  failure?: Error
}

/**
 * Sends a large commit right behind the one that it follows, on the same connection, so that Postgres never waits for
 * the gate between two. If the first is not written, the second does not find its head and is not written either.
 */
export class Pipelines {
  readonly #pool: pg.Pool
  /** By the hash of the head that a commit in flight leads to. */
  readonly #inFlight = new Map<string, Pipeline>()

  constructor(pool: pg.Pool) {
    this.#pool = pool
  }

  leadsTo(hash: string): boolean {
    return this.#inFlight.has(hash)
  }

  async write(commit: Commit): Promise<Written> {
    const pipeline = this.#inFlight.get(commit.from.hash) ?? { client: this.#pool.connect(), inFlight: 0 }
    pipeline.inFlight++
    this.#inFlight.set(commit.head.hash, pipeline)
    let client: pg.PoolClient | undefined
    try {
      client = await pipeline.client
      return await write(client, [commit])
    } catch (error) {
      pipeline.failure = error as Error
      throw error
    } finally {
      this.#inFlight.delete(commit.head.hash)
      if (--pipeline.inFlight === 0) client?.release(pipeline.failure)
    }
  }
}
