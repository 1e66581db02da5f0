import type { Database } from '@leasegate/db'
import type { Ledger } from '@leasegate/ledger'
import { LRUCache } from 'lru-cache'
import { Call } from './call.ts'
import { Recorder } from './recorder.ts'
import { type Inspected, loadInspected } from './stream.ts'

export interface Visitor {
  readonly orgId: string
  readonly agent: string
  /** The organization's `catalogueVersion`, as of this call's authentication. */
  readonly version: number
}

interface Copy {
  readonly version: number
  readonly loaded: Promise<Inspected>
  staleAt: number
}

/** How long a gate that can halt calls may go without the alarms and baselines that other gates have stored. */
const FRESH_MS = 2000

/** One gate's drift inspection. Most calls cost no query: settings are cached by version, and results written in batches. */
export class Drift {
  readonly recorder: Recorder
  readonly #database: Database
  readonly #ledger: Ledger
  readonly #copies = new LRUCache<string, Copy>({ max: 5000 })

  constructor(database: Database, ledger: Ledger) {
    this.#database = database
    this.#ledger = ledger
    this.recorder = new Recorder(database, ledger)
  }

  async begin(visitor: Visitor, operation: string): Promise<Call> {
    return new Call(this.#ledger, this.recorder, await this.#copy(visitor, operation), visitor.agent)
  }

  #copy({ orgId, version }: Visitor, operation: string): Promise<Inspected> {
    const key = `${orgId} ${operation}`
    const known = this.#copies.get(key)
    if (known && known.version >= version && performance.now() < known.staleAt) return known.loaded
    const loaded = Promise.resolve(known?.loaded.catch(() => undefined)).then((before) =>
      this.#database.transaction(orgId, (db) => loadInspected(db, orgId, operation, before)),
    )
    const copy: Copy = { version, loaded, staleAt: Number.POSITIVE_INFINITY }
    this.#copies.set(key, copy)
    loaded.then(
      ({ isEnforced }) => {
        if (isEnforced) copy.staleAt = performance.now() + FRESH_MS
      },
      () => this.#copies.set(key, known),
    )
    return loaded
  }
}
