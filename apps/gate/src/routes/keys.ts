import { CreatedKey, KeyInput, KeyView, Reason, RotateInput } from '@leasegate/contract'
import { createKey, listKeys, revokeKey, rotateKey } from '@leasegate/ledger'
import { z } from 'zod'
import { type Route, route } from '../route.ts'

const tag = 'Keys'
const params = z.object({ id: z.string() })

export const keyRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/v1/keys',
    tag,
    summary: 'Create an agent key or a receiver key',
    description: 'Only a person, in the dashboard, can create an admin key.',
    access: { anyOf: ['agents'] },
    body: KeyInput,
    status: 201,
    response: CreatedKey,
    command: (world, caller, { body }) => createKey(world, caller, body),
  }),
  route({
    method: 'GET',
    path: '/v1/keys',
    tag,
    summary: 'List keys',
    access: { anyOf: ['read'] },
    response: z.object({ keys: z.array(KeyView) }),
    command: (world) => ({ keys: listKeys(world) }),
  }),
  route({
    method: 'POST',
    path: '/v1/keys/:id/rotate',
    tag,
    summary: 'Rotate a key',
    description: 'The old key works until the overlap ends. The tasks that it created live on.',
    access: { anyOf: ['agents'] },
    params,
    body: RotateInput,
    response: CreatedKey,
    command: (world, caller, { params, body }) => rotateKey(world, caller, params.id, body),
  }),
  route({
    method: 'POST',
    path: '/v1/keys/:id/revoke',
    tag,
    summary: 'Revoke a key, and the tasks that it created',
    access: { anyOf: ['revoke'], urgent: true },
    params,
    body: Reason,
    response: KeyView,
    command: (world, caller, { params, body }) => revokeKey(world, caller, params.id, body.reason),
  }),
]
