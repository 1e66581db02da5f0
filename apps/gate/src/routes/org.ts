import { Id, Jwks, Reason, Settings, Time } from '@leasegate/contract'
import { getJwks, getOrg, pauseOrg } from '@leasegate/ledger'
import { z } from 'zod'
import { type Route, route } from '../route.ts'

const tag = 'Organization'

const OrgView = z.object({
  id: z.string(),
  slug: z.string(),
  pausedAt: Time.optional(),
  policyVersion: z.int(),
  settings: Settings,
  unknowns: z.int().describe('How many actions wait for reconciliation'),
})

export const orgRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/v1/org',
    tag,
    summary: 'Read the organization and its settings',
    access: { anyOf: ['read'] },
    response: OrgView,
    command: getOrg,
  }),
  route({
    method: 'POST',
    path: '/v1/org/pause',
    tag,
    summary: 'Pause every agent of the organization',
    description: 'Only a person, in the dashboard, can resume it.',
    access: { anyOf: ['revoke'], urgent: true },
    body: Reason,
    response: OrgView,
    command: (world, caller, { body }) => pauseOrg(world, caller, body.reason),
  }),
  route({
    method: 'GET',
    path: '/v1/jwks',
    tag,
    summary: "Read the organization's public keys",
    access: { anyOf: ['read', 'act', 'redeem', 'machine'] },
    response: Jwks,
    command: getJwks,
  }),
  route({
    method: 'GET',
    path: '/v1/orgs/:org/jwks.json',
    tag,
    summary: "Read an organization's public keys without a credential",
    description: 'They verify its signed leases, checkpoints and receipts. Keys from before a rotation stay listed.',
    access: 'public',
    params: z.object({ org: Id }),
    response: Jwks,
    async serve({ params }, { services, reply }) {
      const jwks = await services.ledger.run(params.org, getJwks, {})
      return reply.header('cache-control', 'public, max-age=60').send(jwks)
    },
  }),
]
