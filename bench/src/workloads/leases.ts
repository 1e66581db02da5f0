import { addTenant, batchLoad, leaseLoad, measure, RULES, type Side, type Tenant } from '../leasing.ts'
import { startCerbos } from '../peers/cerbos.ts'
import { startOpa } from '../peers/opa.ts'
import type { Peer } from '../peers/peer.ts'
import { figure, type Options, type Row } from '../report.ts'
import { requestsFor, rulesFor } from '../scenario.ts'
import { type Stack, startStack } from '../stack.ts'
import type { Measured } from '../wrk.ts'

const BATCH = 50
const MEMORY_MB = 300

const rules = rulesFor(RULES)
const requests = requestsFor(RULES)

const peers = {
  Cerbos: () => startCerbos(rules),
  OPA: () => startOpa(rules),
  'OPA with its decision log': () => startOpa(rules, { decisionLog: true }),
} satisfies Record<string, () => Promise<Peer>>

interface Comparison {
  row(work: string, field?: keyof Measured): Row
  readonly memoryMb: number
}

/** Times a fresh stack and a fresh peer, once they have agreed on requests of which about half are refused. */
async function compare(name: keyof typeof peers, ours: (stack: Stack, tenant: Tenant) => Side): Promise<Comparison> {
  await using stack = await startStack()
  await using peer = await peers[name]()
  const [gate] = stack.gates
  const tenant = await addTenant(stack)
  for (const request of requestsFor(RULES, { mixed: true })) {
    const { decision } = (await gate.call(tenant.token, 'POST', '/v1/check', request)).body
    const answer = await (await fetch(peer.url, { method: 'POST', body: peer.body(request) })).text()
    if (peer.allows(answer) !== (decision === 'allow')) throw new Error(`${name} decides otherwise: ${answer}`)
  }
  const side = ours(stack, tenant)
  const { seconds, connections } = side
  const bodies = requests.map((request) => ({ body: peer.body(request) }))
  const [us, them] = await measure(side, { url: peer.url, requests: bodies, seconds, connections })
  return {
    memoryMb: gate.memory('VmHWM'),
    row(work, field = 'perSecond') {
      const unit = field === 'perSecond' ? '/s' : ' ms'
      const ratio = us[field] / them[field]
      return { work, ours: figure(us[field], unit), peer: `${name} ${figure(them[field], unit)}`, ratio }
    },
  }
}

export default async function leases({ seconds }: Options): Promise<Row[]> {
  const leasing = (stack: Stack, tenant: Tenant): Side => leaseLoad(stack, [tenant], requests, seconds)
  const usual = await compare('Cerbos', leasing)
  const logged = await compare('OPA with its decision log', leasing)
  const batched = await compare('OPA with its decision log', (...on) => batchLoad(...on, requests, BATCH, seconds))
  const pairs = await compare('Cerbos', (...on) => ({ ...leasing(...on), settle: true, leasesEach: 0.5 }))
  const single = await compare('Cerbos', (...on) => ({ ...leasing(...on), connections: 1 }))
  const checks = await compare('OPA', ({ gates: [gate] }, { token }) => ({
    url: `${gate.url}/v1/check`,
    requests: requests.map((request) => ({ token, body: JSON.stringify(request) })),
    seconds,
  }))
  const memory = Math.max(...[usual, batched, pairs, checks].map(({ memoryMb }) => memoryMb))
  return [
    { ...usual.row('Durable leases'), atLeast: 2 },
    { ...usual.row('Durable leases, p99', 'p99Ms'), atMost: 1 },
    logged.row('Durable leases'),
    { ...batched.row(`Leases in batches of ${BATCH}`), atLeast: 2 },
    { ...pairs.row('Lease and settle, as pairs'), atLeast: 1 },
    { ...checks.row('Checks'), atLeast: 1 },
    { ...single.row('One lease at a time, p50', 'p50Ms'), atMost: 2 },
    {
      work: 'Gate memory, peak',
      ours: figure(memory, ' MB'),
      peer: `${MEMORY_MB} MB`,
      ratio: memory / MEMORY_MB,
      atMost: 1,
    },
  ]
}
