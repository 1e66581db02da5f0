import { addTenant, leaseLoad, measure, RULES } from '../leasing.ts'
import { figure, type Options, type Row } from '../report.ts'
import { leasegatePolicy, requestsFor, rulesFor } from '../scenario.ts'
import { startStack } from '../stack.ts'
import { wrk } from '../wrk.ts'

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const start = performance.now()
  return [await work(), performance.now() - start]
}

/** Replay, observe mode and activation, each over REST. */
export default async function policy({ seconds }: Options): Promise<Row[]> {
  await using stack = await startStack()
  const [gate] = stack.gates
  const tenant = await addTenant(stack)
  const { adminKey } = tenant.org
  const load = leaseLoad(stack, [tenant], requestsFor(RULES), seconds)
  await measure(load)

  const source = leasegatePolicy(rulesFor(RULES).map((rule) => ({ ...rule, amount: Math.floor(rule.amount / 2) })))
  const [report, replayMs] = await timed(async () => {
    let { body } = await gate.call(adminKey, 'POST', '/v1/policy/replays', { source })
    while (body.done === false) ({ body } = await gate.call(adminKey, 'GET', `/v1/policy/replays/${body.id}`))
    return body.report
  })
  if (!(report?.stricter > 0 && report.unchanged > 0)) throw new Error('The replay found none of the changes')

  const [observations] = await measure({ ...load, url: `${gate.url}/v1/observations`, tenants: undefined })
  const checks = await wrk({ ...load, url: `${gate.url}/v1/check` })

  const headers = { authorization: `Bearer ${adminKey}`, 'content-type': 'application/yaml' }
  const body = leasegatePolicy(rulesFor(2000))
  const [response, activationMs] = await timed(() => fetch(`${gate.url}/v1/policy`, { method: 'PUT', headers, body }))
  if (!response.ok) throw new Error(`The policy was refused: ${await response.text()}`)

  return [
    { work: `Replay of ${figure(report.actions)} actions`, ours: figure((report.actions * 1000) / replayMs, '/s') },
    {
      work: 'Observations',
      ours: figure(observations.perSecond, '/s'),
      peer: `checks: ${figure(checks.perSecond, '/s')}`,
      ratio: observations.perSecond / checks.perSecond,
    },
    { work: 'Checking and activating 2,000 rules', ours: figure(activationMs, ' ms') },
  ]
}
