import type { Database } from '@leasegate/db'
import { defineJob, handle, type JobHandler, type Jobs, takeTurn } from '@leasegate/jobs'
import { z } from 'zod'
import { type Position, readTables, selectRange } from './tables.ts'

const findDeleted = defineJob({ name: 'identity.find-deleted', queue: 'deadlines', payload: z.object({}) })
const erase = defineJob({ name: 'identity.erase', queue: 'bulk', payload: z.object({ orgId: z.string() }) })

const BATCH_ROWS = 2000

/** Each step deletes one batch, in a transaction of its own. It can be stopped anywhere and begun again. */
async function* eraseRows(database: Database, orgId: string): AsyncGenerator<void> {
  if (!(await database.global.deletedOrg.findUnique({ where: { id: orgId } }))) return
  const db = database.scoped(orgId)
  for (const table of await readTables(db)) {
    let after: Position | undefined
    do {
      const [batch, ...values] = selectRange(table, orgId, 'ctid', { after, limit: BATCH_ROWS })
      const [last] = await db.$queryRawUnsafe<{ position: Position }[]>(
        `WITH batch AS (${batch}),
          erased AS (DELETE FROM ${table.name} WHERE org_id = $1 AND ctid = ANY (ARRAY(SELECT value FROM batch)))
        SELECT position FROM batch OFFSET ${BATCH_ROWS - 1}`,
        ...values,
      )
      after = last?.position
      if (after) yield
    } while (after)
  }
  await database.global.deletedOrg.update({ where: { id: orgId }, data: { erasedAt: new Date() } })
}

export function identityJobs({ database, jobs }: { database: Database; jobs: Pick<Jobs, 'add'> }): JobHandler[] {
  return [
    handle(
      findDeleted,
      async () => {
        // Work that was under way at the deletion may still write a row, so the tables are swept again after an hour.
        const due = await database.global.$queryRaw<{ orgId: string }[]>`
          SELECT id AS "orgId" FROM deleted_orgs WHERE erased_at IS NULL
            OR deleted_at + interval '1 hour' BETWEEN erased_at AND now()`
        for (const org of due) await jobs.add(erase, org, { key: org.orgId })
      },
      { everyMs: 10_000 },
    ),
    handle(erase, ({ orgId }) => {
      const steps = eraseRows(database, orgId)
      return takeTurn(async () => !(await steps.next()).done)
    }),
  ]
}
