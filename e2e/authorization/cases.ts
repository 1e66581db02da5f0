import type { Tenant } from './tenant.ts'

/** Names a seed: a real id, which the test also swaps for another organization's. */
export class Seed {
  readonly name: string
  constructor(name: string) {
    this.name = name
  }
}

export const seed = (name: string): Seed => new Seed(name)

/** Keyed by `router.procedure` or `METHOD /path`. A key may end in `*`; the longer key wins. */
type ByEndpoint<Value> = Record<string, Value>

/** What a file in `cases/` exports. Whatever the schemas and the field names already say can be left out. */
export interface Cases {
  /** Each makes a thing once for a tenant and returns its id. An input field of the same name gets it by itself. */
  seeds?: Record<string, (tenant: Tenant) => unknown>
  /** Values by field name: a `seed(…)`, a function of the tenant, a constant, or `undefined` to leave it out. */
  inputs?: ByEndpoint<Record<string, unknown>>
  /** Puts the tenant in the state that the allowed call needs. */
  before?: ByEndpoint<(tenant: Tenant) => unknown>
  /** Why anyone may call it. */
  open?: ByEndpoint<string>
  /** Why a viewer or a read-only key may call it, although it is not a plain read. */
  readersMay?: ByEndpoint<string>
  /** For what this test cannot call, such as another protocol: the test file that covers its access. */
  elsewhere?: ByEndpoint<string>
}

export const matches = (key: string, name: string): boolean =>
  key === name || (key.endsWith('*') && name.startsWith(key.slice(0, -1)))

export class Catalogue {
  readonly seeds: NonNullable<Cases['seeds']>
  readonly files: Cases[]

  constructor(files: Cases[]) {
    this.files = files
    const seeds = files.flatMap((file) => Object.entries(file.seeds ?? {}))
    const twice = seeds.find(([name], index) => seeds.findIndex(([other]) => other === name) !== index)
    if (twice) throw new Error(`Two files define the seed "${twice[0]}"`)
    this.seeds = Object.fromEntries(seeds)
  }

  /** Every entry for the endpoint, the most specific last. */
  find<Part extends Exclude<keyof Cases, 'seeds'>>(part: Part, name: string): NonNullable<Cases[Part]>[string][] {
    return this.files
      .flatMap((file) => Object.entries(file[part] ?? {}))
      .filter(([key]) => matches(key, name))
      .sort(([a], [b]) => a.replace('*', '').length - b.replace('*', '').length)
      .map(([, value]) => value)
  }
}
