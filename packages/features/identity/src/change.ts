import type { Actor, Permission, Quotas, Role, Settings } from '@leasegate/contract'
import type { TeamEvents } from '@leasegate/contract/team-events'
import type { OrgDb } from '@leasegate/db'
import { type Caller, memberChanged, system, type Transaction } from '@leasegate/ledger'
import { type Access, barred, requirePermission } from './access.ts'
import type { Identity } from './identity.ts'

export interface Change {
  orgId: string
  db: OrgDb
  /** Name the user whose membership changed, so that the approvals and keys which rest on it follow at once. */
  record<Type extends keyof TeamEvents>(type: Type, body: TeamEvents[Type], userId?: string): Promise<void>
}

export const operator: Caller = system('operator')

export function changeIn({ orgId, db, run }: Transaction, by: Actor): Change {
  return {
    orgId,
    db,
    record: (type: string, body: object, userId?: string) =>
      run((world) => {
        world.record(type, { ...body, by })
        if (userId) memberChanged(world, system('membership'), userId)
      }),
  }
}

/** Commits rows and their events together. An organization's changes run one at a time, under its head's lock. */
export function change<T>(
  { ledger }: Identity,
  orgId: string,
  by: Actor,
  work: (tx: Change) => Promise<T>,
): Promise<T> {
  return ledger.transact(orgId, (transaction) => work(changeIn(transaction, by)))
}

/** A change by a member, whose role is read again under the lock: they may have lost it since the request began. */
export function changeAs<T>(
  identity: Identity,
  { org, member, actor }: Access,
  permission: Permission,
  work: (tx: Change, ownRole: Role) => Promise<T>,
): Promise<T> {
  return change(identity, org.id, actor, async (tx) => {
    const own = await tx.db.membership.findFirst({ where: { userId: member.userId } })
    if (!own) throw barred('no-such-org')
    requirePermission(own.role, permission)
    return work(tx, own.role)
  })
}

export async function readQuotas(db: OrgDb): Promise<Quotas> {
  const { settings } = await db.orgState.findFirstOrThrow({ select: { settings: true } })
  return (settings as Settings).quotas
}
