import type { Database } from '@leasegate/db'
import { defineJob, handle, type JobHandler, type Jobs, takeTurn } from '@leasegate/jobs'
import type { Ledger } from '@leasegate/ledger'
import { z } from 'zod'

const findDue = defineJob({ name: 'expiry.find-due', queue: 'deadlines', payload: z.object({}) })
const sweep = defineJob({ name: 'expiry.sweep', queue: 'deadlines', payload: z.object({ orgId: z.string() }) })

/**
 * Writes down the leases, approvals and tasks whose time is up. Deadlines are compared at use, so nothing waits for this
 * to become invalid: it is for organizations that have gone quiet, whose people and probes must still hear.
 */
export function expiryJobs({
  database,
  ledger,
  jobs,
}: {
  database: Database
  ledger: Ledger
  jobs: Jobs
}): JobHandler[] {
  return [
    handle(
      findDue,
      async () => {
        const due = await database.global.head.findMany({
          where: { dueAt: { lte: new Date() } },
          select: { orgId: true },
        })
        for (const org of due) await jobs.add(sweep, org, { key: org.orgId })
      },
      { everyMs: 1000 },
    ),
    handle(sweep, ({ orgId }) => takeTurn(() => ledger.sweep(orgId))),
  ]
}
