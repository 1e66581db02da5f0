import { AsyncLocalStorage } from 'node:async_hooks'
import type { Connection, Scope } from './caller.ts'

type Scopes = ReadonlyMap<string, Scope>

// Shared by every guard and every installed copy. Otherwise a tool wrapped by a second guard with the same key would
// not see the running task, and would act with all of the agent's grants.
const SCOPES = Symbol.for('leasegate.scopes')
const shared = globalThis as { [SCOPES]?: AsyncLocalStorage<Scopes> }
shared[SCOPES] ??= new AsyncLocalStorage()
const storage = shared[SCOPES]

export function currentScope({ key }: Connection): Scope {
  return storage.getStore()?.get(key) ?? scopeOf(key)
}

export function scopeOf(credential: string, parent?: Scope): Scope {
  return { credential, parent, waiting: new Set() }
}

export function runInScope<Result>({ key }: Connection, scope: Scope, fn: () => Result): Result {
  return storage.run(new Map(storage.getStore()).set(key, scope), fn)
}
