import { createHash } from 'node:crypto'
import { GENESIS_HASH } from './chain.ts'
import type { ChainedEvent, Gap, Trailer } from './records.ts'

/** What a trailer says of the lines before it. The writer and the verifier of an export each keep one. */
export class Tally {
  seq = 0
  hash = GENESIS_HASH
  checkpoints = 0
  /** How many events lie in gaps. */
  pruned = 0
  #erasedCount = 0
  readonly #erased = createHash('sha256')

  add({ seq, hash, body }: ChainedEvent): void {
    this.seq = seq
    this.hash = hash
    if (body !== null) return
    this.#erasedCount++
    this.#erased.update(`${seq}\n`)
  }

  skip({ previousSeq, seq, hash }: Gap): void {
    this.pruned += seq - previousSeq
    this.seq = seq
    this.hash = hash
  }

  claims(): Pick<Trailer, 'seq' | 'hash' | 'checkpoints' | 'erased'> {
    const { seq, hash, checkpoints } = this
    return { seq, hash, checkpoints, erased: { count: this.#erasedCount, sha256: this.#erased.copy().digest('hex') } }
  }
}
