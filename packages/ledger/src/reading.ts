import { type Kind, type QueryName, queries, type Records, type Source, type World } from '@leasegate/authority'
import type { Cache } from './cache.ts'
import type { Loaded, Wanted } from './load.ts'

function entry<Key, Value>(map: Map<Key, Value>, key: Key, create: new () => Value): Value {
  return map.get(key) ?? (map.set(key, new create()).get(key) as Value)
}

/**
 * What one group reads. Anything that is neither cached nor loaded is reported as absent and noted as wanted; the
 * group's results are then thrown away, and it is decided again once all of that has been loaded in one round trip.
 */
export class Reading implements Source {
  wanted: Wanted = { records: new Map(), queries: new Map() }
  /** Whether to take idempotency keys to be new without looking. The commit fails if one was not. */
  assumesNewKeys: boolean
  foundKnownKey = false
  readonly #cache: Cache
  readonly #assumed = new Set<string>()
  /** Kept here as well as in the cache, which holds no absences and may be smaller than one load. */
  readonly #records = new Map<Kind, Map<string, Records[Kind] | undefined>>()
  readonly #results = new Map<QueryName, Map<string, string[]>>()

  constructor(cache: Cache, assumesNewKeys: boolean) {
    this.#cache = cache
    this.assumesNewKeys = assumesNewKeys
  }

  get<K extends Kind>(kind: K, id: string): Records[K] | undefined {
    const cached = this.#cache.get(kind, id)
    if (cached) return cached
    const loaded = this.#records.get(kind)
    if (loaded?.has(id)) return loaded.get(id) as Records[K] | undefined
    if (kind === 'idempotency') this.#assumed.add(id)
    else if (!id.includes('\0')) entry(this.wanted.records, kind, Set).add(id)
    return undefined
  }

  find(query: QueryName, value: string): readonly string[] {
    const ids = this.#results.get(query)?.get(value)
    if (!ids) entry(this.wanted.queries, query, Set).add(value)
    return ids ?? []
  }

  /** Whether the world was built on all that it asked for. Call once for each world. */
  sufficedFor(world: World): boolean {
    const missed = this.wanted.records.size + this.wanted.queries.size > 0
    const keys = [...this.#assumed]
    this.#assumed.clear()
    // Only a key that is being inserted has its absence checked by the commit.
    const isChecked = (id: string): boolean => this.assumesNewKeys && world.changes.idempotency?.has(id) === true
    if (!missed && keys.every(isChecked)) return true
    if (keys.length > 0) this.wanted.records.set('idempotency', new Set(keys))
    return false
  }

  /** Takes in the answer to `wanted`. */
  learn(loaded: Loaded): void {
    if (loaded.head.hash !== this.#cache.head?.hash) {
      this.#records.clear()
      this.#results.clear()
    }
    this.#cache.catchUp(loaded)
    const found = loaded.found.values()
    for (const [kind, ids] of this.wanted.records) {
      for (const id of ids) entry(this.#records, kind, Map).set(id, undefined)
      const records = this.#keep(kind, found.next().value)
      if (kind === 'idempotency' && records.length > 0) this.foundKnownKey = true
    }
    for (const [name, values] of this.wanted.queries) {
      // Each value gets all that was found for any of them: the world filters.
      const ids = [...new Set(this.#keep(queries[name].kind, found.next().value).map(({ id }) => id))]
      for (const value of values) entry(this.#results, name, Map).set(value, ids)
    }
    this.wanted = { records: new Map(), queries: new Map() }
  }

  #keep(kind: Kind, records: Records[Kind][] = []): Records[Kind][] {
    for (const record of records) {
      entry(this.#records, kind, Map).set(record.id, record)
      if (!this.#cache.get(kind, record.id)) this.#cache.set(kind, record.id, record)
    }
    return records
  }
}
