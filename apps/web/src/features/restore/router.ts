import { text } from '@leasegate/contract'
import { finishReview, readReview } from '@leasegate/operate/review'
import { z } from 'zod'
import { procedure, router } from '@/server/trpc.ts'

const Ids = z.array(text(100)).max(20_000)

export const restoreRouter = router({
  review: procedure('own').query(({ ctx }) => readReview(ctx.db)),

  finish: procedure('own')
    .input(z.object({ id: text(100), members: Ids, keys: Ids, channels: Ids }))
    .mutation(({ ctx, input }) => finishReview(ctx.ledger, ctx.org.id, ctx.member.userId, input)),
})
