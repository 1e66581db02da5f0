import type { Database } from '@leasegate/db'
import { defineJob, handle, type JobHandler, type Jobs, takeTurn } from '@leasegate/jobs'
import type { Ledger } from '@leasegate/ledger'
import { z } from 'zod'
import { signCheckpoint } from './checkpoints.ts'
import { applyRetention, retentionDays } from './retention.ts'

const findRetained = defineJob({ name: 'history.find-retained', queue: 'bulk', payload: z.object({}) })
const retain = defineJob({ name: 'history.retain', queue: 'bulk', payload: z.object({ orgId: z.string() }) })
const findUnsigned = defineJob({ name: 'history.find-unsigned', queue: 'deadlines', payload: z.object({}) })
const checkpoint = defineJob({ name: 'history.checkpoint', queue: 'bulk', payload: z.object({ orgId: z.string() }) })

interface Services {
  database: Database
  ledger: Ledger
  jobs: Pick<Jobs, 'add'>
  config: { LEASEGATE_CHECKPOINT_SECONDS: number }
}

export function historyJobs({ database, ledger, jobs, config }: Services): JobHandler[] {
  return [
    handle(
      findRetained,
      async () => {
        for (const { id: orgId } of await database.global.org.findMany({ select: { id: true } })) {
          if (await retentionDays(database.scoped(orgId))) await jobs.add(retain, { orgId }, { key: orgId })
        }
      },
      { everyMs: 3_600_000 },
    ),
    handle(retain, async ({ orgId }) => {
      let hasMore = false
      await takeTurn(async () => {
        hasMore = await applyRetention({ org: { id: orgId }, db: database.scoped(orgId), ledger })
        return hasMore
      })
      if (hasMore) await jobs.add(retain, { orgId })
    }),
    handle(
      findUnsigned,
      async () => {
        const moved = await database.global.$queryRaw<{ orgId: string }[]>`
          SELECT org_id AS "orgId" FROM heads h LEFT JOIN checked_chains c USING (org_id) WHERE h.seq IS DISTINCT FROM c.seq`
        for (const org of moved) await jobs.add(checkpoint, org, { key: org.orgId })
      },
      { everyMs: config.LEASEGATE_CHECKPOINT_SECONDS * 1000 },
    ),
    handle(checkpoint, ({ orgId }) => signCheckpoint({ org: { id: orgId }, db: database.scoped(orgId), ledger })),
  ]
}
