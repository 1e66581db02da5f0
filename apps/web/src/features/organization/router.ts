import * as people from '@leasegate/identity'
import { z } from 'zod'
import { procedure, router } from '@/server/trpc.ts'

export const organizationRouter = router({
  usage: procedure('read').query(({ ctx }) => people.readUsage(ctx.db, ctx.ledger, ctx.org.id)),

  rename: procedure('administer')
    .input(z.object({ name: people.DisplayName }))
    .mutation(({ ctx, input }) => ctx.team.renameOrg(input.name)),

  sso: procedure('own').query(({ ctx }) => ctx.team.describeSso()),

  connectSso: procedure('own')
    .input(people.SsoInput)
    .mutation(({ ctx, input }) => ctx.team.connectSso(input)),

  disconnectSso: procedure('own').mutation(({ ctx }) => ctx.team.disconnectSso()),

  requireSso: procedure('own')
    .input(z.object({ required: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.team.requireSso(input.required)),

  delete: procedure('own')
    .input(z.object({ confirm: z.string() }))
    .mutation(({ ctx, input }) => ctx.team.deleteOrg(input.confirm)),
})
