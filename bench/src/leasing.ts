import type { TestOrg } from '@leasegate/ledger/testing'
import { median } from './report.ts'
import { leasegatePolicy, type Request, rulesFor } from './scenario.ts'
import type { Stack } from './stack.ts'
import { type Load, type Measured, UNIQUE, wrk } from './wrk.ts'

export const RULES = 200
const WARM_UP_SECONDS = 2
const RUNS = 3

export interface Tenant {
  readonly org: TestOrg
  /** Of the deepest task. */
  readonly token: string
}

/** An organization with a chain of tasks, each of which has a budget that is checked and charged. */
export async function addTenant(stack: Stack, { rules = RULES, depth = 3 } = {}): Promise<Tenant> {
  const org = await stack.createOrg()
  await org.setPolicy(leasegatePolicy(rulesFor(rules)))
  let token = await org.addAgent('bench', { grants: [{ operation: 'service*', resource: '*' }] })
  for (let level = 0; level < depth; level++) {
    const budget = { calls: 1e9 - level, cost: 1e15 - level, concurrency: 1e9 - level }
    token = (await stack.gates[0].call(token, 'POST', '/v1/tasks', { budget })).body.token
  }
  return { org, token }
}

/** No lease lapses while the benchmark runs. */
const leaseBody = (request: Request): object => ({
  ...request,
  idempotencyKey: UNIQUE,
  attempt: UNIQUE,
  leaseSeconds: 3600,
})

/** Requests spread over the tenants in turn. */
export function leaseLoad(
  stack: Stack,
  tenants: readonly Tenant[],
  requests: readonly Request[],
  seconds: number,
): Load {
  return {
    url: `${stack.gates[0].url}/v1/actions`,
    requests: requests.map((request, index) => ({
      body: JSON.stringify(leaseBody(request)),
      token: tenants[index % tenants.length]?.token,
    })),
    seconds,
  }
}

/** The same requests, `size` to a batch. */
export function batchLoad(
  stack: Stack,
  { token }: Tenant,
  requests: readonly Request[],
  size: number,
): Omit<Load, 'seconds'> {
  return {
    url: `${stack.gates[0].url}/v1/actions/batch`,
    requests: Array.from({ length: requests.length / size }, (_, index) => ({
      token,
      body: JSON.stringify({ actions: requests.slice(index * size, (index + 1) * size).map(leaseBody) }),
    })),
  }
}

/** The median of three runs, after one to warm up. */
export async function measure(load: Load): Promise<Measured> {
  let { count } = await wrk({ ...load, seconds: WARM_UP_SECONDS })
  const runs: Measured[] = []
  while (runs.length < RUNS) runs.push(await wrk(load))
  for (const run of runs) count += run.count
  const middle = (field: keyof Measured): number => median(runs.map((run) => run[field]))
  return { count, perSecond: middle('perSecond'), p50Ms: middle('p50Ms'), p99Ms: middle('p99Ms') }
}

/** Like `measure`, for requests that each take `leasesEach` leases. A denial is a 200 too, so the ledger is asked. */
export async function measureLeases(load: Load, tenants: readonly Tenant[], leasesEach = 1): Promise<Measured> {
  const leased = async (): Promise<number> => {
    const sums = await Array.fromAsync(new Set(tenants.map(({ org }) => org)), ({ db }) =>
      db.task.aggregate({ _max: { calls: true } }),
    )
    return sums.reduce((total, { _max }) => total + (_max.calls ?? 0), 0)
  }
  const before = await leased()
  const measured = await measure(load)
  const [stored, answered] = [(await leased()) - before, measured.count * leasesEach]
  if (stored < answered) throw new Error(`${answered} leases were answered, but only ${stored} were stored`)
  return { ...measured, perSecond: measured.perSecond * leasesEach }
}
