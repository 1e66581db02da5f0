import type { Database } from '@leasegate/db'
import { defineJob, handle, type JobHandler } from '@leasegate/jobs'
import { z } from 'zod'
import { forgetOldSpans, rollUp } from './rollups.ts'

const rollUpJob = defineJob({ name: 'activity.roll-up', queue: 'bulk', payload: z.object({}) })

/** A reader brings the rollups up to date itself. This job keeps that last step small. */
export function activityJobs({ database }: { database: Database }): JobHandler[] {
  const rolledUpTo = new Map<string, bigint>()
  async function rollUpChanged(): Promise<void> {
    const failures: unknown[] = []
    for (const { orgId, seq } of await database.global.head.findMany({ select: { orgId: true, seq: true } })) {
      if (rolledUpTo.get(orgId) === seq) continue
      try {
        await rollUp(database.scoped(orgId), orgId)
        await forgetOldSpans(database.scoped(orgId))
        rolledUpTo.set(orgId, seq)
      } catch (error) {
        failures.push(error)
      }
    }
    if (failures.length > 0) throw new AggregateError(failures, `Rollups failed for ${failures.length} organizations`)
  }
  return [handle(rollUpJob, rollUpChanged, { everyMs: 15_000 })]
}
