import { setTimeout as sleep } from 'node:timers/promises'
import { addTenant, leaseLoad, measure, RULES, type Tenant } from '../leasing.ts'
import { figure, median, type Options, type Row } from '../report.ts'
import { requestsFor } from '../scenario.ts'
import { shape } from '../shape.ts'
import { type Stack, startStack } from '../stack.ts'
import { wrk } from '../wrk.ts'

const THOUSAND = 1000
/** How often the worker adds up each organization that has been active. */
const ROUND_MS = 15_000

const requests = requestsFor(RULES)

const many = (length: number) => (stack: Stack) => Array.fromAsync({ length }, () => addTenant(stack))

/** Measured alone: the worker's share of it goes on between runs, and would slow another side. */
async function thousand(seconds: number): Promise<Row[]> {
  await using stack = await startStack()
  const load = leaseLoad(stack, await many(THOUSAND)(stack), requests, seconds)
  const [{ perSecond }] = await measure(load)
  await sleep(ROUND_MS)
  const before = stack.worker.cpuMs()
  for (const _ of [1, 2]) await Promise.all([wrk({ ...load, seconds: 1 }), sleep(ROUND_MS)])
  const workerMs = (stack.worker.cpuMs() - before) / 2 / THOUSAND
  return [
    { work: 'Leases, 1,000 organizations', ours: figure(perSecond, '/s') },
    { work: "The gate's peak memory meanwhile", ours: figure(stack.gates[0].memory('VmHWM'), ' MB') },
    { work: "The worker's CPU for an active organization, every 15 s", ours: figure(workerMs, ' ms') },
  ]
}

/** The p99 of an organization with 4 connections, beside one with as many and beside one with 256. */
async function besideFlood(seconds: number): Promise<Row> {
  await using stack = await startStack()
  const [quiet, other] = [await addTenant(stack), await addTenant(stack)]
  const p99Beside = async (connections: number): Promise<number> => {
    const load = (tenant: Tenant, count: number) =>
      wrk({ ...leaseLoad(stack, [tenant], requests, seconds), connections: count })
    const [{ p99Ms }] = await Promise.all([load(quiet, 4), load(other, connections)])
    return p99Ms
  }
  await p99Beside(64)
  const rounds = await Array.fromAsync({ length: 3 }, async () => ({
    equal: await p99Beside(4),
    flooded: await p99Beside(256),
  }))
  const [equal, flooded] = [median(rounds.map(({ equal }) => equal)), median(rounds.map(({ flooded }) => flooded))]
  const work = 'A quiet organization beside a flood, p99'
  return {
    work,
    ours: figure(flooded, ' ms'),
    peer: `${figure(equal, ' ms')} at equal load`,
    ratio: flooded / equal,
    atMost: 3,
  }
}

export default async function organizations({ seconds }: Options): Promise<Row[]> {
  return [
    { ...(await shape('50 organizations', seconds, many(50))), atLeast: 0.7 },
    await besideFlood(seconds),
    ...(await thousand(seconds)),
  ]
}
