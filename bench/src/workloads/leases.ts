import { addTenant, batchLoad, leaseLoad, measure, measureLeases, RULES } from '../leasing.ts'
import { startCerbos } from '../peers/cerbos.ts'
import { startOpa } from '../peers/opa.ts'
import type { Peer } from '../peers/peer.ts'
import { figure, type Options, type Row } from '../report.ts'
import { requestsFor, rulesFor } from '../scenario.ts'
import { startStack } from '../stack.ts'
import type { Measured } from '../wrk.ts'

const BATCH = 50
const MEMORY_MB = 300

const rules = rulesFor(RULES)
const requests = requestsFor(RULES)
const mixed = requestsFor(RULES, { mixed: true })

async function measureOurs(seconds: number) {
  await using stack = await startStack()
  const [gate] = stack.gates
  const tenant = await addTenant(stack)
  const { token } = tenant
  const decisions: boolean[] = []
  for (const request of mixed)
    decisions.push((await gate.call(token, 'POST', '/v1/check', request)).body.decision === 'allow')

  const load = leaseLoad(stack, [tenant], requests, seconds)
  const checks = requests.map((request) => ({ token, body: JSON.stringify(request) }))
  return {
    decisions,
    leases: await measureLeases(load, [tenant]),
    memory: gate.memory('VmHWM'),
    single: await measureLeases({ ...load, connections: 1 }, [tenant]),
    checks: await measure({ url: `${gate.url}/v1/check`, requests: checks, seconds }),
    pairs: await measureLeases({ ...load, settle: true }, [tenant], 0.5),
    batched: await measureLeases({ ...batchLoad(stack, tenant, requests, BATCH), seconds }, [tenant], BATCH),
  }
}

/** Times a peer only once it has reached our decisions on requests of which about half are refused. */
async function measurePeer(
  starting: Promise<Peer>,
  decisions: boolean[],
  seconds: number,
  connections = 64,
): Promise<Measured> {
  await using peer = await starting
  for (const [index, request] of mixed.entries()) {
    const answer = await (await fetch(peer.url, { method: 'POST', body: peer.body(request) })).text()
    if (peer.allows(answer) !== decisions[index]) throw new Error(`${peer.url} decides otherwise: ${answer}`)
  }
  return await measure({
    url: peer.url,
    requests: requests.map((request) => ({ body: peer.body(request) })),
    seconds,
    connections,
  })
}

export default async function leases({ seconds }: Options): Promise<Row[]> {
  const { decisions, ...ours } = await measureOurs(seconds)
  const cerbos = await measurePeer(startCerbos(rules), decisions, seconds)
  const cerbosSingle = await measurePeer(startCerbos(rules), decisions, seconds, 1)
  const opa = await measurePeer(startOpa(rules), decisions, seconds)
  const opaLogging = await measurePeer(startOpa(rules, { decisionLog: true }), decisions, seconds)

  const compare =
    (field: keyof Measured, unit: string) => (work: string, us: Measured, name: string, them: Measured) => ({
      work,
      ours: figure(us[field], unit),
      peer: `${name} ${figure(them[field], unit)}`,
      ratio: us[field] / them[field],
    })
  const rate = compare('perSecond', '/s')
  return [
    { ...rate('Durable leases', ours.leases, 'Cerbos', cerbos), atLeast: 2 },
    { ...compare('p99Ms', ' ms')('Durable leases, p99', ours.leases, 'Cerbos', cerbos), atMost: 1 },
    rate('Durable leases', ours.leases, 'OPA with its decision log', opaLogging),
    { ...rate(`Leases in batches of ${BATCH}`, ours.batched, 'OPA with its decision log', opaLogging), atLeast: 2 },
    { ...rate('Lease and settle, as pairs', ours.pairs, 'Cerbos', cerbos), atLeast: 1 },
    { ...rate('Checks', ours.checks, 'OPA', opa), atLeast: 1 },
    { ...compare('p50Ms', ' ms')('One lease at a time, p50', ours.single, 'Cerbos', cerbosSingle), atMost: 2 },
    {
      work: 'Gate memory under leases, peak',
      ours: figure(ours.memory, ' MB'),
      peer: `${MEMORY_MB} MB`,
      ratio: ours.memory / MEMORY_MB,
      atMost: 1,
    },
  ]
}
