import {
  AskAnswer,
  AskInput,
  AwaitAskInput,
  ClaimAnswer,
  ClaimInput,
  HookLogInput,
  SignedRules,
} from '@leasegate/contract/machines'
import { whilePending } from '@leasegate/ledger'
import {
  claimEnrolment,
  listMachines,
  machineIdOf,
  noteRulesServed,
  openAsk,
  resumeAsk,
  revokeMachine,
  signRules,
  storeDecisions,
} from '@leasegate/machines'
import { z } from 'zod'
import { type Route, route } from '../route.ts'

const tag = 'Machines'
const access = { anyOf: ['machine'] } as const

export const machineRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/v1/machines',
    tag,
    summary: 'List enrolled machines, with their rule version and when their hook last fired',
    access: { anyOf: ['read'] },
    query: z.object({
      cursor: z
        .string()
        .regex(/^\w{1,64}$/)
        .optional(),
    }),
    handle: ({ query }, { db }) => listMachines(db, query),
  }),
  route({
    method: 'POST',
    path: '/v1/machine/enrolment',
    tag,
    summary: "Collect a machine's key, once a member has confirmed it in the browser",
    access: 'public',
    body: ClaimInput,
    response: ClaimAnswer,
    serve: ({ body }, { services }) => claimEnrolment(services.database, services.ledger, body.secret),
  }),
  route({
    method: 'GET',
    path: '/v1/machine/rules',
    tag,
    summary: 'Fetch the signed coding rules',
    access,
    response: SignedRules,
    handle: async (_, { db, run, caller }) => {
      const { version, ...signed } = await run(signRules)
      await noteRulesServed(db, machineIdOf(caller), version)
      return signed
    },
  }),
  route({
    method: 'POST',
    path: '/v1/machine/log',
    tag,
    summary: "Upload a hook's decisions",
    description: 'Sending an entry twice stores it once.',
    access,
    body: HookLogInput,
    handle: ({ body }, { db, org, caller }) => storeDecisions(db, org, machineIdOf(caller), body.entries),
  }),
  route({
    method: 'POST',
    path: '/v1/machine/asks',
    tag,
    summary: 'Ask a person about a tool call',
    description: 'The same call rejoins its open request, and spends the approval if there is one.',
    access,
    body: AskInput,
    response: AskAnswer,
    command: (world, caller, { body }) => openAsk(world, caller, body),
  }),
  route({
    method: 'POST',
    path: '/v1/machine/asks/:id',
    tag,
    summary: 'Wait for the answer, and spend the approval',
    access,
    params: z.object({ id: z.string() }),
    body: AwaitAskInput,
    response: AskAnswer,
    handle: async ({ params: { id }, body }, { services, org, run, signal }) => {
      await services.ledger.feed.wait(
        org,
        () => run((world, caller) => whilePending(world, caller, id)),
        body.wait * 1000,
        signal,
      )
      return run((world, caller) => resumeAsk(world, caller, id))
    },
  }),
  route({
    method: 'POST',
    path: '/v1/machine/logout',
    tag,
    summary: "Revoke the caller's own key",
    access: { ...access, urgent: true },
    body: z.strictObject({}),
    command: (world, caller) => {
      revokeMachine(world, caller, machineIdOf(caller))
      return { revoked: true }
    },
  }),
]
