import { Id } from '@leasegate/contract'
import { ChangesQuery, ExplainInput, GraphQuery, HoldersQuery, ReachQuery } from '@leasegate/contract/map'
import { authorityOf, explain, graphOf, listChanges, listGaps, listHolders, listReach } from '@leasegate/map'
import { withQuarantines } from '@leasegate/memory'
import { z } from 'zod'
import { procedure, router } from '@/server/trpc.ts'

const read = procedure('read')

export const mapRouter = router({
  graph: read.input(GraphQuery).query(({ ctx, input }) => graphOf(ctx, input)),
  reach: read.input(ReachQuery).query(({ ctx, input }) => listReach(ctx, input)),
  holders: read.input(HoldersQuery).query(({ ctx, input }) => listHolders(ctx, input)),
  explain: read
    .input(ExplainInput)
    .query(async ({ ctx, input }) =>
      withQuarantines(ctx.db, input, await ctx.ledger.run(ctx.org.id, (world) => explain(world, input))),
    ),
  changes: read
    .input(ChangesQuery.extend({ cursor: z.int().positive().optional() }))
    .query(({ ctx, input }) => listChanges(ctx, input)),
  gaps: read.query(({ ctx }) => listGaps(ctx)),
  authority: read.input(z.object({ actionId: Id })).query(({ ctx, input }) => authorityOf(ctx, input.actionId)),
})
