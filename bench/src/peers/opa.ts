import { freePort } from '@leasegate/cli/postgres'
import { fromConda } from '../programs.ts'
import type { Rule } from '../scenario.ts'
import { type Peer, serve } from './peer.ts'

/** Each rule begins with an equality, which OPA's rule index serves. */
export async function startOpa(rules: readonly Rule[], { decisionLog = false } = {}): Promise<Peer> {
  const address = `127.0.0.1:${await freePort()}`
  const rego = [
    'package bench',
    'default allowed := false',
    'allowed if { allow; not deny }',
    ...rules.map(
      ({ operation, prefix, effect, comparison, amount }) =>
        `${effect} if { input.operation == "${operation}"; startswith(input.resource, "${prefix}"); input.args.amount ${comparison} ${amount} }`,
    ),
  ]
  const args = ['run', '--server', `--addr=${address}`, '--log-level=error', '--skip-version-check', 'bench.rego']
  if (decisionLog) args.push('--set=decision_logs.console=true')
  const server = await serve(
    await fromConda('opa'),
    args,
    { 'bench.rego': rego.join('\n') },
    `http://${address}/health`,
  )
  return {
    url: `http://${address}/v1/data/bench/allowed`,
    body: (input) => JSON.stringify({ input }),
    allows: (answer) => JSON.parse(answer).result === true,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  }
}
