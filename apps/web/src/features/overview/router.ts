import { listBurning, listContradicted, listFused, readStatistics } from '@leasegate/activity'
import { z } from 'zod'
import { procedure, router } from '../../server/trpc.ts'

const URGENT_RANK = 0

export const overviewRouter = router({
  /** How long ago the first action was, if there is one. */
  history: procedure('read').query(async ({ ctx }) => {
    const first = await ctx.db.action.findFirst({ select: { createdAt: true }, orderBy: { id: 'asc' } })
    return { ageMs: first && Date.now() - first.createdAt.getTime() }
  }),

  statistics: procedure('read')
    .input(z.object({ period: z.enum(['1h', '24h', '7d', '30d']) }))
    .query(({ ctx, input }) => readStatistics(ctx.db, ctx.org.id, input.period)),

  attention: procedure('read').query(async ({ ctx: { db, org } }) => {
    const [fused, contradicted, burning, paused, changedTools, driftCases, urgentFindings] = await Promise.all([
      listFused(db),
      listContradicted(db),
      listBurning(db, org.id),
      db.agent.findMany({ where: { state: 'paused' }, select: { id: true }, take: 10 }),
      db.mcpItem.groupBy({
        by: 'server',
        where: { state: 'changed' },
        _count: true,
        orderBy: { server: 'asc' },
        take: 10,
      }),
      // Many tools answer in prose. That is no drift, and needs a person only once it halts calls.
      db.driftCase.count({
        where: { closedAt: null, OR: [{ class: { not: 'not_inspected' } }, { detail: { contains: '"halted":' } }] },
      }),
      db.finding.count({ where: { state: 'open', gone: false, rank: URGENT_RANK } }),
    ])
    return {
      ...{ fused, burning, driftCases, urgentFindings },
      contradicted: contradicted.length,
      pausedAgents: paused.map(({ id }) => id),
      changedTools: changedTools.map(({ server, _count }) => ({ server, count: _count })),
    }
  }),
})
