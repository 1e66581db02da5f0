import { join } from 'node:path'
import { freePort } from '@leasegate/cli/postgres'
import { fromNpm } from '../programs.ts'
import type { Rule } from '../scenario.ts'
import { type Peer, serve } from './peer.ts'

const kindOf = (operation: string): string => operation.split('.')[0] as string

/** One resource policy for each operation, which is how Cerbos indexes them. No audit log, metrics or telemetry. */
export async function startCerbos(rules: readonly Rule[]): Promise<Peer> {
  const build = `cerbos-${process.platform}-${process.arch}`
  const program = join(await fromNpm('cerbos@0.51.0'), '@cerbos', build, build)
  const [http, grpc] = [await freePort(), await freePort()]
  const policies = Map.groupBy(rules, ({ operation }) => kindOf(operation))
    .entries()
    .map(([kind, own]) => {
      const compiled = own.map(({ prefix, effect, comparison, amount }) => ({
        actions: ['update'],
        roles: ['agent'],
        effect: `EFFECT_${effect.toUpperCase()}`,
        condition: { match: { expr: `R.id.startsWith("${prefix}") && R.attr.amount ${comparison} ${amount}` } },
      }))
      const resourcePolicy = { version: 'default', resource: kind, rules: compiled }
      return [`${kind}.json`, JSON.stringify({ apiVersion: 'api.cerbos.dev/v1', resourcePolicy })]
    })
  const settings = {
    server: { httpListenAddr: `127.0.0.1:${http}`, grpcListenAddr: `127.0.0.1:${grpc}`, metricsEnabled: false },
    storage: { driver: 'disk', disk: { directory: '.', watchForChanges: false } },
    telemetry: { disabled: true },
  }
  const files = { ...Object.fromEntries(policies), '.cerbos.yaml': JSON.stringify(settings) }
  const server = await serve(
    program,
    ['server', '--config=.cerbos.yaml', '--log-level=error'],
    files,
    `http://127.0.0.1:${http}/_cerbos/health`,
  )
  return {
    url: `http://127.0.0.1:${http}/api/check/resources`,
    body: ({ operation, resource, args }) =>
      JSON.stringify({
        principal: { id: 'bench', roles: ['agent'] },
        resources: [{ actions: ['update'], resource: { kind: kindOf(operation), id: resource, attr: args } }],
      }),
    allows: (answer) => answer.includes('EFFECT_ALLOW'),
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  }
}
