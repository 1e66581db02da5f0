import { Readable } from 'node:stream'
import { exportActions, listActions, summarize } from '@leasegate/activity'
import { ActionExportQuery, ActionList, ActionListQuery } from '@leasegate/contract/activity'
import { type Route, route } from '../route.ts'
import { whileAuthenticated } from './history.ts'

const tag = 'Actions'

export const activityRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/v1/actions',
    tag,
    summary: 'List actions, newest first',
    description: 'One request looks through a bounded stretch of history. Follow `nextCursor` until it is absent.',
    access: { anyOf: ['read'] },
    query: ActionListQuery,
    response: ActionList,
    async handle({ query }, { db }) {
      const { items, nextCursor } = await listActions(db, query)
      return { items: items.map(summarize), nextCursor }
    },
  }),
  route({
    method: 'GET',
    path: '/v1/actions/export',
    tag,
    summary: 'Stream actions as JSON Lines, CSV or OCSF',
    description: 'Every action that matches, newest first, with its approvals and its redacted arguments.',
    access: { anyOf: ['read'] },
    query: ActionExportQuery,
    handle({ query }, context) {
      const { contentType, chunks } = exportActions(context.db, context.org, query)
      return context.reply
        .type(contentType)
        .send(Readable.from(whileAuthenticated(chunks, context), { objectMode: false }))
    },
  }),
]
