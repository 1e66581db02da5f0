import { Grants, Id, Name, OperationName, text } from '@leasegate/contract'
import { PolicySource, ReplayInput } from '@leasegate/contract/studio'
import { activatePolicy, rationed } from '@leasegate/ledger'
import { Scenario } from '@leasegate/policy'
import * as studio from '@leasegate/studio'
import { z } from 'zod'
import type { OrgContext } from '../../server/context.ts'
import { procedure, router } from '../../server/trpc.ts'
import { command } from '../controls/command.ts'

const VersionNumber = z.int32().nonnegative()
const Source = z.object({ source: PolicySource })
const Agent = z.object({ agent: Name })

const authorOf = ({ org, member }: OrgContext) => ({ orgId: org.id, name: member.email })
const activation = ({ org }: OrgContext, change: Parameters<typeof activatePolicy>[0]) =>
  rationed(org.id, 'activation', () => activatePolicy(change))

export const policyRouter = router({
  active: procedure('read').query(async ({ ctx }) => (await studio.activeVersion(ctx.db)) ?? null),

  needsSignature: procedure('read').query(({ ctx }) =>
    ctx.ledger.run(ctx.org.id, (world) => world.org.settings.policySigners.length > 0),
  ),

  vocabulary: procedure('read').query(studio.vocabulary),

  review: procedure('read')
    .input(Source)
    .query(({ ctx, input }) => rationed(ctx.org.id, 'draft', () => studio.reviewDraft(input.source))),

  simulate: procedure('read')
    .input(Source.extend({ scenario: Scenario }))
    .query(({ ctx, input }) => studio.simulate(ctx.db, ctx.org.id, input.source, input.scenario)),

  activate: command('policy')
    .input(Source.extend({ baseVersion: VersionNumber, note: text(500).optional(), signature: text(200).optional() }))
    .mutation(({ ctx, input }) => ctx.run(activation(ctx, input))),

  versions: procedure('read')
    .input(z.object({ cursor: VersionNumber.nullish(), q: text(200).optional() }))
    .query(({ ctx, input }) => studio.listVersions(ctx.db, input)),

  version: procedure('read')
    .input(z.object({ version: VersionNumber }))
    .query(({ ctx, input }) => studio.getVersion(ctx.db, input.version)),

  rollBack: command('policy')
    .input(z.object({ version: VersionNumber, baseVersion: VersionNumber }))
    .mutation(async ({ ctx, input: { version, baseVersion } }) => {
      const { source, signature } = await studio.getVersion(ctx.db, version)
      return ctx.run(
        activation(ctx, {
          source,
          baseVersion,
          signature: signature ?? undefined,
          note: `Rolled back to version ${version}`,
        }),
      )
    }),

  startReplay: procedure('read')
    .input(ReplayInput)
    .mutation(({ ctx, input }) => studio.startReplay(ctx.db, authorOf(ctx), input)),

  replay: procedure('read')
    .input(z.object({ id: Id }))
    .query(({ ctx, input }) => studio.advanceReplay(ctx.db, input.id)),

  shadow: procedure('read').query(async ({ ctx }) => (await studio.advanceShadow(ctx.db)) ?? null),

  shadowDraft: procedure('read').query(({ ctx }) => studio.shadowSource(ctx.db)),

  startShadow: procedure('policy')
    .input(Source)
    .mutation(({ ctx, input }) => studio.startShadow(ctx.db, authorOf(ctx), input.source)),

  stopShadow: procedure('policy').mutation(({ ctx }) => studio.stopShadow(ctx.db)),

  suggestions: procedure('read').query(({ ctx }) => studio.listSuggestions(ctx.db)),

  draftForAction: procedure('read')
    .input(z.object({ actionId: Id }))
    .query(({ ctx, input }) => studio.draftForAction(ctx.db, input.actionId)),

  observed: procedure('read').query(({ ctx }) => studio.observedAgents(ctx.db)),

  observedCalls: procedure('read')
    .input(Agent.extend({ operation: OperationName }))
    .query(({ ctx, input }) => studio.latestObservations(ctx.db, input.agent, input.operation)),

  draftFromTraffic: procedure('read')
    .input(Agent)
    .query(({ ctx, input }) => studio.draftFromTraffic(ctx.db, input.agent)),

  draftGrants: procedure('read')
    .input(Agent)
    .query(({ ctx, input }) => studio.draftGrants(ctx.db, input.agent)),

  addGrants: command('agents')
    .input(Agent.extend({ grants: Grants }))
    .mutation(({ ctx, input }) => ctx.run(studio.addGrants(input.agent, input.grants))),

  forgetObserved: procedure('agents')
    .input(Agent)
    .mutation(({ ctx, input }) => studio.forgetObservations(ctx.db, input.agent)),
})
