import { idFloor, type Quotas } from '@leasegate/contract'
import type { OrgDb } from '@leasegate/db'
import { type Ledger, listLimits } from '@leasegate/ledger'
import { readQuotas } from './change.ts'
import { unexpired } from './invitations.ts'
import { DAY_MS } from './tokens.ts'

/** The ledger keeps a counter only under a quota. Without one, rows are counted, and only so many. */
const MAX_COUNTED_LEASES = 10_000

export interface Usage {
  quotas: Quotas
  used: { members: number; agents: number; leasesPerDay: number }
  /** There were more leases than `used` says. */
  moreLeases: boolean
}

export async function readUsage(db: OrgDb, ledger: Ledger, orgId: string): Promise<Usage> {
  const [quotas, members, invitations, agents] = await Promise.all([
    readQuotas(db),
    db.membership.count(),
    db.invitation.count({ where: unexpired() }),
    db.agent.count({ where: { state: { not: 'revoked' } } }),
  ])
  const used = { members: members + invitations, agents }
  if (quotas.leasesPerDay) {
    const counter = (await ledger.run(orgId, listLimits)).find(({ id }) => id === 'quota:leases')?.scopes[0]
    return { quotas, used: { ...used, leasesPerDay: counter?.calls ?? 0 }, moreLeases: false }
  }
  const where = { id: { gte: idFloor('act', Date.now() - DAY_MS) }, leasedAt: { not: null } }
  const leases = await db.action.count({ where, take: MAX_COUNTED_LEASES + 1 })
  const leasesPerDay = Math.min(leases, MAX_COUNTED_LEASES)
  return { quotas, used: { ...used, leasesPerDay }, moreLeases: leases > leasesPerDay }
}
