import { newId, Problem } from '@leasegate/contract'
import type { ConnectionInput, ConnectionView, HttpRoute } from '@leasegate/contract/gateway'
import type { OrgDb } from '@leasegate/db'
import { registerOperation, removeOperation, reviseCatalogue, voidApprovals } from '@leasegate/ledger'
import type { Change } from '../deps.ts'
import type { Source } from '../gateway.ts'
import { scrubber } from '../secrets.ts'
import { findUpstream, operationOf, saveUpstream, sealContext, type UpstreamRow, upstreamView } from '../upstreams.ts'
import { compileRoutes, type Router, routeClash } from './router.ts'

/** A connection, ready for calls. */
export interface Connection
  extends Pick<UpstreamRow, 'name' | 'url' | 'generation' | 'timeoutSeconds' | 'passHeaders'> {
  readonly match: Router
  readonly credential: Record<string, string>
  scrub(text: string): string
}

const routesOf = (row: UpstreamRow | null): HttpRoute[] => (row?.routes ?? []) as HttpRoute[]

function connectionView(row: UpstreamRow): ConnectionView {
  return { ...upstreamView(row), routes: routesOf(row), passHeaders: row.passHeaders }
}

export const connections: Source<Connection> = {
  kind: 'http',
  access: { anyOf: ['act'] },
  async load({ db, keyring }, name) {
    const row = await findUpstream(db, 'http', name)
    const credential = row.header && row.sealed ? { [row.header]: keyring.open(row.sealed, sealContext(row)) } : {}
    return { ...row, credential, match: compileRoutes(routesOf(row)), scrub: scrubber(Object.values(credential)) }
  },
}

export async function listConnections(db: OrgDb): Promise<ConnectionView[]> {
  return (await db.upstream.findMany({ where: { kind: 'http' }, orderBy: { name: 'asc' } })).map(connectionView)
}

export async function getConnection(db: OrgDb, name: string): Promise<ConnectionView> {
  return connectionView(await findUpstream(db, 'http', name))
}

/** Creates a connection or changes it. What `input` leaves out stays. `edit` gets the routes as they are now. */
export function saveConnection(
  { orgId, ledger, keyring, caller }: Change,
  name: string,
  input: ConnectionInput,
  edit: (routes: HttpRoute[]) => HttpRoute[] = (routes) => input.routes ?? routes,
): Promise<ConnectionView> {
  const key = { orgId, kind: 'http', name } as const
  return ledger.transact(orgId, async ({ db, run }) => {
    const { before, moved, row: saved } = await saveUpstream(db, keyring, key, input)
    const routes = edit(routesOf(before))
    const clash = routeClash(routes)
    if (clash) throw new Problem('REQUEST_INVALID', clash)
    const targets = new Map(routes.map(({ name, method, path }) => [name, method + path]))
    const retargeted = routesOf(before).filter(({ name, method, path }) => targets.get(name) !== method + path)
    const generation = retargeted.length > 0 ? newId('gen') : saved.generation
    const data = { routes, generation, passHeaders: input.passHeaders }
    const row = await db.upstream.update({ where: { orgId_kind_name: key }, data })
    await run((world) => {
      const details = { name, url: row.url, routes: routes.length, newCredential: Boolean(input.credential) }
      reviseCatalogue(world, caller, before ? 'connection.changed' : 'connection.added', details)
      if (moved) voidApprovals(world, operationOf(key, '*'), 'The connection has a new address or credential.')
      for (const route of retargeted) {
        voidApprovals(world, operationOf(key, route.name), 'Its route has changed.')
        if (!targets.has(route.name)) removeOperation(world, caller, operationOf(key, route.name))
      }
      for (const { name, effect, marks } of routes)
        registerOperation(world, caller, operationOf(key, name), { effect, marks })
    })
    return connectionView(row)
  })
}

export function removeConnection({ orgId, ledger, caller }: Change, name: string): Promise<void> {
  return ledger.transact(orgId, async ({ db, run }) => {
    const row = await findUpstream(db, 'http', name)
    await db.upstream.deleteMany({ where: { kind: 'http', name } })
    await run((world) => {
      reviseCatalogue(world, caller, 'connection.removed', { name })
      voidApprovals(world, operationOf(row, '*'), 'The connection was removed.')
      for (const route of routesOf(row)) removeOperation(world, caller, operationOf(row, route.name))
    })
  })
}
