import { listTasks, readTree } from '@leasegate/activity'
import { Id, Mark, Reason, TaskState, text } from '@leasegate/contract'
import { getTask, markTask, resumeFamily, revokeTask } from '@leasegate/ledger'
import { z } from 'zod'
import { procedure, router } from '../../server/trpc.ts'
import { command } from '../controls/command.ts'

const ById = z.object({ id: text(64) })

export const tasksRouter = router({
  list: procedure('read')
    .input(z.object({ q: text(1024), agent: text(64), state: TaskState, cursor: Id }).partial())
    .query(({ ctx, input }) => listTasks(ctx.db, input)),

  get: command('read')
    .input(ById)
    .query(async ({ ctx, input: { id } }) => {
      const task = await ctx.run((world, caller) => getTask(world, caller, id))
      const [tree, family] = await Promise.all([
        readTree(ctx.db, id),
        ctx.db.family.findFirstOrThrow({ where: { id: task.family } }),
      ])
      return { task, tree, markedBy: family.markedBy as Partial<Record<Mark, string>> }
    }),

  revoke: command('revoke')
    .input(ById.extend(Reason.shape))
    .mutation(({ ctx, input }) => ctx.run((world, caller) => revokeTask(world, caller, input.id, input.reason))),

  mark: command('revoke')
    .input(ById.extend({ mark: Mark }))
    .mutation(({ ctx, input }) => ctx.run((world, caller) => markTask(world, caller, input.id, input.mark))),

  resumeFamily: command('release')
    .input(ById)
    .mutation(({ ctx, input }) => ctx.run((world, caller) => resumeFamily(world, caller, input.id))),
})
