import { Id, Name, Role, text } from '@leasegate/contract'
import * as team from '@leasegate/identity'
import { z } from 'zod'
import { procedure, router, teamProcedure } from '@/server/trpc.ts'

export const membersRouter = router({
  list: procedure('read').query(({ ctx }) => team.listMembers(ctx.db)),

  setRole: teamProcedure('administer')
    .input(z.object({ userId: Id, role: Role }))
    .mutation(({ ctx, input }) => team.setRole(ctx.identity, ctx, input.userId, input.role)),

  remove: teamProcedure('administer')
    .input(z.object({ userId: Id }))
    .mutation(({ ctx, input }) => team.removeMember(ctx.identity, ctx, input.userId)),

  leave: teamProcedure('read').mutation(({ ctx }) => team.removeMember(ctx.identity, ctx, ctx.member.userId)),

  invitations: teamProcedure('administer').query(async ({ ctx }) => ({
    items: await team.listInvitations(ctx.db),
    canMail: ctx.identity.mailer !== undefined,
  })),

  invite: teamProcedure('administer')
    .input(z.object({ email: team.Email, role: Role, delivery: z.enum(['link', 'mail']) }))
    .mutation(({ ctx, input }) => team.invite(ctx.identity, ctx, input)),

  withdrawInvitation: teamProcedure('administer')
    .input(z.object({ invitationId: Id }))
    .mutation(({ ctx, input }) => team.withdrawInvitation(ctx.identity, ctx, input.invitationId)),
})

const UserIds = z.array(Id).max(500)

export const groupsRouter = router({
  list: procedure('read').query(({ ctx }) => team.listGroups(ctx.db)),

  create: teamProcedure('administer')
    .input(z.object({ name: Name, description: text(300).trim() }))
    .mutation(({ ctx, input }) => team.createGroup(ctx.identity, ctx, input)),

  change: teamProcedure('administer')
    .input(z.object({ group: Name, add: UserIds, remove: UserIds }))
    .mutation(({ ctx, input }) => team.changeGroup(ctx.identity, ctx, input.group, input)),

  remove: teamProcedure('administer')
    .input(z.object({ group: Name }))
    .mutation(({ ctx, input }) => team.removeGroup(ctx.identity, ctx, input.group)),
})
