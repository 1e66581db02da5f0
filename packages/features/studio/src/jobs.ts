import type { Database } from '@leasegate/db'
import { defineJob, handle, type JobHandler, type Jobs, takeTurn } from '@leasegate/jobs'
import { z } from 'zod'
import { advanceUnwatched, isBehind } from './replays.ts'

const findGrownLogs = defineJob({ name: 'studio.find-work', queue: 'deadlines', payload: z.object({}) })
const followLog = defineJob({ name: 'studio.shadow', queue: 'bulk', payload: z.object({ orgId: z.string() }) })

/** Starting a replay does not move the log, so an organization whose log stands still is looked at this often. */
const IDLE_LOOK_MS = 120_000

/** Carries on shadows and replays while nobody looks, so that a report is ready and is made before records are erased. */
export function studioJobs({ database, jobs }: { database: Database; jobs: Pick<Jobs, 'add'> }): JobHandler[] {
  const caughtUp = new Map<string, { seq: bigint; at: number }>()
  return [
    handle(
      findGrownLogs,
      async () => {
        for (const { orgId, seq } of await database.global.head.findMany({ select: { orgId: true, seq: true } })) {
          const last = caughtUp.get(orgId)
          if (last?.seq === seq && Date.now() - last.at < IDLE_LOOK_MS) continue
          if (await isBehind(database.scoped(orgId), seq)) await jobs.add(followLog, { orgId }, { key: orgId })
          else caughtUp.set(orgId, { seq, at: Date.now() })
        }
      },
      { everyMs: 10_000 },
    ),
    handle(followLog, ({ orgId }) => takeTurn(() => advanceUnwatched(database.scoped(orgId)))),
  ]
}
