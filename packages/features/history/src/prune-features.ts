import { Prisma } from '@leasegate/db'
import type { Stage } from './retention.ts'

const { sql, raw } = Prisma

const BATCH = 5000

/** For each of the features' tables that grows with use: which rows are past the term. */
const expired = (before: Date): Record<string, Prisma.Sql> => ({
  observations: sql`created_at < ${before}`,
  hook_decisions: sql`at < ${before}`,
  deliveries: sql`created_at < ${before} AND state IN ('delivered', 'failed', 'skipped')`,
  // Sums hold no arguments, and the charts should outlast a short term.
  rollups: sql`starts_at < least(${before}, now() - interval '1 year')`,
  drift_reviews: sql`retired_at < ${before}`,
  drift_cases: sql`closed_at < ${before} AND id NOT IN (SELECT case_id FROM drift_reviews)`,
})

/** The cursor is the table that may have more. */
export const pruneFeatureRows: Stage = async ({ db }, before, cursor) => {
  const all = Object.entries(expired(before))
  for (const [table, isOld] of all.slice(
    Math.max(
      0,
      all.findIndex(([name]) => name === cursor),
    ),
  )) {
    const deleted = await db.$executeRaw`
      DELETE FROM ${raw(table)} WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${raw(table)} WHERE ${isOld} LIMIT ${BATCH}))`
    if (deleted === BATCH) return table
  }
  return undefined
}
