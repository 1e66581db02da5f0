import { ConnectionInput, ConnectionView, ImportedRoutes, UpstreamName } from '@leasegate/contract/gateway'
import {
  type Change,
  getConnection,
  importOpenApi,
  listConnections,
  removeConnection,
  saveConnection,
} from '@leasegate/gateway'
import { z } from 'zod'
import { decodeText } from '../input.ts'
import { type Context, type Route, route } from '../route.ts'

const tag = 'Connections'
const params = z.object({ name: UpstreamName })

export const changeOf = ({ org, db, caller, services }: Context): Change => ({ ...services, orgId: org, db, caller })

export const connectionRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/v1/connections',
    tag,
    summary: 'List the connections of the HTTP proxy',
    access: { anyOf: ['read'] },
    response: z.object({ connections: z.array(ConnectionView) }),
    handle: async (_, { db }) => ({ connections: await listConnections(db) }),
  }),
  route({
    method: 'GET',
    path: '/v1/connections/:name',
    tag,
    summary: 'Read a connection, without its credential',
    access: { anyOf: ['read'] },
    params,
    response: ConnectionView,
    handle: ({ params }, { db }) => getConnection(db, params.name),
  }),
  route({
    method: 'PUT',
    path: '/v1/connections/:name',
    tag,
    summary: 'Create or change a connection',
    description:
      'What is left out stays. Each route becomes the operation `http.CONNECTION.ROUTE`, and allows nothing.',
    access: { anyOf: ['integrations'] },
    params,
    body: ConnectionInput,
    response: ConnectionView,
    handle: ({ params, body }, context) => saveConnection(changeOf(context), params.name, body),
  }),
  route({
    method: 'POST',
    path: '/v1/connections/:name/openapi',
    tag,
    summary: 'Add routes from an OpenAPI description',
    description: 'JSON of up to 16 MiB, or YAML of up to 1 MiB. Routes that the connection has are left as they are.',
    access: { anyOf: ['integrations'] },
    params,
    body: { mediaType: 'application/vnd.oai.openapi', maxBytes: 16 * 1024 * 1024 },
    response: ImportedRoutes,
    handle: ({ params, body }, context) => importOpenApi(changeOf(context), params.name, decodeText(body)),
  }),
  route({
    method: 'DELETE',
    path: '/v1/connections/:name',
    tag,
    summary: 'Remove a connection and its credential',
    access: { anyOf: ['integrations'] },
    params,
    status: 204,
    handle: ({ params }, context) => removeConnection(changeOf(context), params.name).then(() => null),
  }),
]
