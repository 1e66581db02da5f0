import { listBurning, listContradicted, listFused, readStatistics } from '@leasegate/activity'
import { z } from 'zod'
import { procedure, router } from '../../server/trpc.ts'

export const overviewRouter = router({
  hasActions: procedure('read').query(
    async ({ ctx }) => (await ctx.db.action.findFirst({ select: { id: true } })) !== null,
  ),

  statistics: procedure('read')
    .input(z.object({ period: z.enum(['24h', '7d', '30d']) }))
    .query(({ ctx, input }) => readStatistics(ctx.db, ctx.org.id, input.period)),

  attention: procedure('read').query(async ({ ctx: { db, org } }) => {
    const [fused, contradicted, burning, paused] = await Promise.all([
      listFused(db),
      listContradicted(db),
      listBurning(db, org.id),
      db.agent.findMany({ where: { state: 'paused' }, select: { id: true }, take: 10 }),
    ])
    return { fused, burning, contradicted: contradicted.length, pausedAgents: paused.map(({ id }) => id) }
  }),
})
