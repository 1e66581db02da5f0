import type { Settings } from '@leasegate/contract'
import type { OrgDb } from '@leasegate/db'
import { z } from 'zod'
import { DAY_MS } from './gaps.ts'
import { pruneEvents } from './prune-events.ts'
import { pruneFeatureRows } from './prune-features.ts'
import { pruneActions, pruneCounters, pruneFamilies, pruneKeys, pruneTasks } from './prune-ledger.ts'
import type { History } from './signing.ts'

/** Where one sweep through an organization's tables stands. If it is lost, the next begins again. */
export const Pass = z.object({
  days: z.int(),
  /** Fixed for the whole pass, so that nothing comes due between its stages. */
  beforeMs: z.int(),
  stage: z.int(),
  cursor: z.string().optional(),
})
export type Pass = z.output<typeof Pass>

/** Deletes one small batch. Resolves to the cursor to go on from, while there is more. */
export type Stage = (history: History, before: Date, cursor: string | undefined) => Promise<string | undefined>

/** Each deletes only what nothing that is left refers to, so the order matters. */
const stages: Stage[] = [
  pruneKeys,
  pruneActions,
  pruneTasks,
  pruneFamilies,
  pruneCounters,
  pruneFeatureRows,
  pruneEvents,
]

async function retentionDays(db: OrgDb): Promise<number | undefined> {
  const state = await db.orgState.findFirst({ select: { settings: true } })
  return (state?.settings as Settings | undefined)?.retentionDays ?? undefined
}

export async function beginPass(db: OrgDb, nowMs = Date.now()): Promise<Pass | undefined> {
  const days = await retentionDays(db)
  return days ? { days, beforeMs: nowMs - days * DAY_MS, stage: 0 } : undefined
}

/** Takes one step, and resolves to the rest of the pass. A change of the term ends it. */
export async function prune(history: History, pass: Pass): Promise<Pass | undefined> {
  const stage = stages[pass.stage]
  if (!stage || (await retentionDays(history.db)) !== pass.days) return undefined
  const cursor = await stage(history, new Date(pass.beforeMs), pass.cursor)
  return { ...pass, stage: cursor === undefined ? pass.stage + 1 : pass.stage, cursor }
}
