import type { Database } from '@leasegate/db'
import { defineJob, handle, type JobHandler, type Jobs, takeTurn } from '@leasegate/jobs'
import { z } from 'zod'
import { advanceShadow } from './replays.ts'

const findGrownLogs = defineJob({ name: 'studio.find-work', queue: 'deadlines', payload: z.object({}) })
const followLog = defineJob({ name: 'studio.shadow', queue: 'bulk', payload: z.object({ orgId: z.string() }) })

/** Keeps shadows up with the log while nobody looks, so that a report is ready and is made before records are erased. */
export function studioJobs({ database, jobs }: { database: Database; jobs: Pick<Jobs, 'add'> }): JobHandler[] {
  const caughtUpTo = new Map<string, bigint>()
  return [
    handle(
      findGrownLogs,
      async () => {
        for (const { orgId, seq } of await database.global.head.findMany({ select: { orgId: true, seq: true } })) {
          if (caughtUpTo.get(orgId) === seq) continue
          const behind = await database
            .scoped(orgId)
            .replay.count({ where: { untilSeq: null, reachedSeq: { lt: seq } } })
          if (behind) await jobs.add(followLog, { orgId }, { key: orgId })
          else caughtUpTo.set(orgId, seq)
        }
      },
      { everyMs: 10_000 },
    ),
    handle(followLog, ({ orgId }) =>
      takeTurn(async () => (await advanceShadow(database.scoped(orgId)))?.done === false),
    ),
  ]
}
