import { ActionInput, CheckAnswer, text } from '@leasegate/contract'
import { ReplayInput, ReplayView } from '@leasegate/contract/studio'
import { actorOf } from '@leasegate/ledger'
import { advanceReplay, observeAction, startReplay } from '@leasegate/studio'
import { z } from 'zod'
import { type Route, route } from '../route.ts'

const tag = 'Policy'

export const studioRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/v1/policy/replays',
    tag,
    summary: 'Start to replay a draft over recorded history',
    description: 'It changes no decision. Read it until `done`.',
    access: { anyOf: ['read'] },
    body: ReplayInput,
    status: 201,
    response: ReplayView,
    handle: ({ body }, { db, org, caller }) => startReplay(db, { orgId: org, name: actorOf(caller).name }, body),
  }),
  route({
    method: 'GET',
    path: '/v1/policy/replays/:id',
    tag,
    summary: 'Read a replay',
    description:
      'Until it is `done`, each reading carries it on for half a second. The worker finishes one that nobody reads.',
    access: { anyOf: ['read'] },
    params: z.object({ id: text(64) }),
    response: ReplayView,
    handle: ({ params }, { db }) => advanceReplay(db, params.id),
  }),
  route({
    method: 'POST',
    path: '/v1/observations',
    tag,
    summary: 'Record what a call in observe mode would have got',
    description: 'Answers as `/v1/check` does. Nothing is leased, and the agent is shown as unprotected.',
    access: { anyOf: ['act'] },
    body: ActionInput,
    response: CheckAnswer,
    handle: ({ body }, context) => observeAction(context, body),
  }),
]
