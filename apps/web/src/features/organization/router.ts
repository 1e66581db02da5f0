import * as team from '@leasegate/identity'
import { z } from 'zod'
import { procedure, router, teamProcedure } from '@/server/trpc.ts'

export const organizationRouter = router({
  usage: procedure('read').query(({ ctx }) => team.readUsage(ctx.db, ctx.ledger, ctx.org.id)),

  rename: teamProcedure('administer')
    .input(z.object({ name: team.DisplayName }))
    .mutation(({ ctx, input }) => team.renameOrg(ctx.identity, ctx, input.name)),

  sso: teamProcedure('own').query(({ ctx }) => team.describeSso(ctx.identity, ctx, ctx.session)),

  connectSso: teamProcedure('own')
    .input(team.SsoInput)
    .mutation(({ ctx, input }) => team.connectSso(ctx.identity, ctx, input)),

  disconnectSso: teamProcedure('own').mutation(({ ctx }) => team.disconnectSso(ctx.identity, ctx)),

  requireSso: teamProcedure('own')
    .input(z.object({ required: z.boolean() }))
    .mutation(({ ctx, input }) => team.requireSso(ctx.identity, ctx, ctx.session, input.required)),

  delete: teamProcedure('own')
    .input(z.object({ confirm: z.string() }))
    .mutation(({ ctx, input }) => team.deleteOrg(ctx.identity, ctx, input.confirm)),
})
