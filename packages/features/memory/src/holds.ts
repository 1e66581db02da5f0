import type { CheckAnswer } from '@leasegate/contract'
import type { OrgDb } from '@leasegate/db'
import type { Refusal } from '@leasegate/ledger'

const quarantined = (message: string): Refusal => ({ code: 'MEMORY_QUARANTINED', message })
const ENTRY_HELD = quarantined('This entry is quarantined, or derives from one that is. Do not retry.')
const FAMILY_HELD = quarantined(
  "This task's family has read an entry that is now quarantined, and can write no more memory. Do not retry.",
)

const isHeld = async (db: OrgDb, kind: 'entry' | 'family', name: string): Promise<boolean> =>
  (await db.memoryHold.findFirst({ where: { kind, name } })) !== null

export const isMemoryOperation = (operation: string): boolean =>
  operation === 'memory.read' || operation === 'memory.write'

/** Why a quarantine refuses a read of an entry or, given the writer's family, a write. */
export async function objectionTo(db: OrgDb, key: string | undefined, writer?: string): Promise<Refusal | undefined> {
  if (writer !== undefined && (await isHeld(db, 'family', writer))) return FAMILY_HELD
  return key !== undefined && (await isHeld(db, 'entry', key)) ? ENTRY_HELD : undefined
}

/** Adds quarantines to a dry run. As in a real request they come last, so a task without a grant learns nothing. */
export async function withQuarantines(
  db: OrgDb,
  { taskId, operation }: { taskId: string; operation: string },
  answer: CheckAnswer,
): Promise<CheckAnswer> {
  if (answer.decision === 'deny' || !isMemoryOperation(operation)) return answer
  const writer = operation === 'memory.write' ? await db.task.findFirstOrThrow({ where: { id: taskId } }) : undefined
  const objection = await objectionTo(db, answer.resource, writer?.familyId)
  const checks = [...answer.checks, { check: 'notQuarantined', passed: !objection }]
  return { ...answer, checks, ...(objection && { ...objection, decision: 'deny', rule: undefined }) }
}
