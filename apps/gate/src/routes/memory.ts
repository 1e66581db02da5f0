import { Id, type Permission } from '@leasegate/contract'
import {
  EntryFilter,
  Erasure,
  Impact,
  MemoryAnswer,
  MemoryKey,
  MemoryWrite,
  QuarantineInput,
} from '@leasegate/contract/memory'
import { authenticate, parseCredential } from '@leasegate/ledger'
import { erase, getQuarantine, listEntries, type Memory, quarantine, readMemory, writeMemory } from '@leasegate/memory'
import { z } from 'zod'
import { bearerToken } from '../input.ts'
import { type Context, type Route, route } from '../route.ts'

const tag = 'Memory'
const params = z.object({ key: MemoryKey })
const PREFIX = '/v1/memory/'

export function memoryOf({ org, db, services, request }: Context, permission: Permission): Memory {
  const credential = parseCredential(bearerToken(request))
  const { ledger, keyring } = services
  return { org, db, ledger, keyring, identify: (world) => authenticate(world, credential, { anyOf: [permission] }) }
}

/** A key may hold slashes, written plainly or as `%2F`. The router takes only the second for one parameter. */
export function escapeMemoryKey({ method, url = '/' }: { method?: string; url?: string }): string {
  if (!url.startsWith(PREFIX)) return url
  const [path = ''] = url.slice(PREFIX.length).split('?')
  const key = method === 'POST' ? path.replace(/\/quarantine$/, '') : path
  return PREFIX + key.replaceAll('/', '%2F') + url.slice(PREFIX.length + key.length)
}

export const memoryRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/v1/memory/:key',
    tag,
    summary: 'Decide and perform a memory.read',
    description: "The caller's family takes on the entry's marks. After an `ask` is approved, send the request again.",
    access: { anyOf: ['act'] },
    params,
    response: MemoryAnswer,
    handle({ params }, context) {
      context.reply.header('cache-control', 'no-store')
      return readMemory(memoryOf(context, 'act'), params.key)
    },
  }),
  route({
    method: 'PUT',
    path: '/v1/memory/:key',
    tag,
    summary: 'Decide and perform a memory.write',
    description:
      'If the entry is not at `expectedVersion`, the answer is 409 with its `version`, and nothing is spent.',
    access: { anyOf: ['act'] },
    params,
    body: MemoryWrite,
    response: MemoryAnswer,
    handle: ({ params, body }, context) => writeMemory(memoryOf(context, 'act'), params.key, body),
  }),
  route({
    method: 'DELETE',
    path: '/v1/memory/:key',
    tag,
    summary: 'Erase every value that an entry has had',
    description: 'It then reads as null, at the `version` in the answer. Its lineage, marks and quarantines stay.',
    access: { anyOf: ['policy'] },
    params,
    query: Erasure,
    response: z.object({ version: z.int() }),
    handle: ({ params, query }, context) => erase(memoryOf(context, 'policy'), params.key, query.reason),
  }),
  route({
    method: 'POST',
    path: '/v1/memory/:key/quarantine',
    tag,
    summary: 'Block an entry and all that derives from it',
    description: 'Only a signed-in person can lift it.',
    access: { anyOf: ['revoke'], urgent: true },
    params,
    body: QuarantineInput,
    response: Impact,
    handle: ({ params, body }, context) => quarantine(memoryOf(context, 'revoke'), params.key, body),
  }),
  route({
    method: 'GET',
    path: '/v1/memory',
    tag,
    summary: 'List entries, without their values',
    access: { anyOf: ['read'] },
    query: EntryFilter,
    handle: ({ query }, context) => listEntries(memoryOf(context, 'read'), query),
  }),
  route({
    method: 'GET',
    path: '/v1/quarantines/:quarantineId',
    tag,
    summary: 'Read what a quarantine blocks, and the live tasks that read it',
    access: { anyOf: ['read'] },
    params: z.object({ quarantineId: Id }),
    response: Impact,
    handle: ({ params }, context) => getQuarantine(memoryOf(context, 'read'), params.quarantineId),
  }),
]
