import { Readable } from 'node:stream'
import { CheckAnswer, Id } from '@leasegate/contract'
import {
  ChangesQuery,
  ExplainInput,
  GraphQuery,
  HoldersQuery,
  ReachQuery,
  SettingsReport,
} from '@leasegate/contract/map'
import {
  authorityOf,
  explain,
  exportSnapshot,
  graphOf,
  listChanges,
  listGaps,
  listHolders,
  listReach,
  type Org,
  saveScan,
} from '@leasegate/map'
import { z } from 'zod'
import { type Context, type Route, type RouteAccess, route } from '../route.ts'
import { whileAuthenticated } from './history.ts'

const access: RouteAccess = { anyOf: ['read'] }
const reading = { method: 'GET', tag: 'Map', access } as const

export const orgOf = ({ org, db, services }: Context): Org => ({ org: { id: org }, db, ledger: services.ledger })

export const mapRoutes: Route[] = [
  route({
    ...reading,
    path: '/v1/map',
    summary: 'Read a part of the map as nodes and edges',
    query: GraphQuery,
    handle: ({ query }, context) => graphOf(orgOf(context), query),
  }),
  route({
    ...reading,
    path: '/v1/map/reach',
    summary: 'List what an agent can reach, or who can reach a resource',
    query: ReachQuery,
    handle: ({ query }, context) => listReach(orgOf(context), query),
  }),
  route({
    ...reading,
    path: '/v1/map/holders',
    summary: 'List the live tasks that hold a grant',
    query: HoldersQuery,
    handle: ({ query }, context) => listHolders(orgOf(context), query),
  }),
  route({
    ...reading,
    method: 'POST',
    path: '/v1/map/explain',
    summary: 'See why a task would be allowed or refused',
    description: 'The answer that `/v1/check` would give that task. It changes nothing.',
    body: ExplainInput,
    response: CheckAnswer,
    handle: ({ body }, context) => explain(orgOf(context), body),
  }),
  route({
    ...reading,
    path: '/v1/map/changes',
    summary: 'List changes of authority since a time',
    query: ChangesQuery,
    handle: ({ query }, context) => listChanges(orgOf(context), query),
  }),
  route({
    ...reading,
    path: '/v1/map/gaps',
    summary: 'List gaps, by kind',
    handle: (_, context) => listGaps(orgOf(context)),
  }),
  route({
    ...reading,
    path: '/v1/map/snapshot',
    summary: 'Stream the whole map, without actions, approvals, arguments or secrets',
    handle(_, context) {
      const pages = whileAuthenticated(exportSnapshot(orgOf(context)), context)
      return context.reply.type('application/json').send(Readable.from(pages, { objectMode: false }))
    },
  }),
  route({
    ...reading,
    method: 'PUT',
    path: '/v1/map/scans',
    summary: "Replace a repository's findings from `leasegate map scan`",
    access: { anyOf: ['inventory'] },
    body: SettingsReport,
    async handle({ body }, context) {
      await saveScan(orgOf(context), body)
      return { repository: body.repository, findings: body.findings.length }
    },
  }),
  route({
    ...reading,
    path: '/v1/actions/:actionId/authority',
    summary: "Read an action's authority history",
    description:
      'Each handoff and how it narrowed, the policy version, approvals, the lease, and outcomes with evidence.',
    params: z.object({ actionId: Id }),
    handle: ({ params }, context) => authorityOf(orgOf(context), params.actionId),
  }),
]
