import { notFound, Problem } from '@leasegate/contract'
import type { SignedRules } from '@leasegate/contract/machines'
import { containing, type OrgDb } from '@leasegate/db'
import { activePolicy, authorize, type Caller, getJwks, revokeKey, signAsOrg, type World } from '@leasegate/ledger'

export function machineIdOf(caller: Caller): string {
  if (caller.kind !== 'key' || caller.key.kind !== 'machine')
    throw new Problem('FORBIDDEN', "This needs a machine's key.")
  return caller.key.id
}

/** The active policy's `coding` section, signed for this one machine. */
export function signRules(world: World, caller: Caller): SignedRules & { version: number } {
  const policy = activePolicy(world)
  if (!policy) throw new Problem('CONFLICT', "The organization's policy cannot be loaded.")
  const version = world.org.policyVersion
  const claims = { iss: world.head.org, sub: machineIdOf(caller), version, rules: policy.document.coding ?? {} }
  return {
    version,
    token: signAsOrg(world, 'coding-rules+jwt', claims),
    publicKeys: Object.fromEntries(getJwks(world).keys.map(({ kid, x }) => [kid, x])),
  }
}

export async function noteRulesServed(db: OrgDb, id: string, rulesVersion: number): Promise<void> {
  await db.machine.updateMany({ where: { id }, data: { rulesVersion, syncedAt: new Date() } })
}

/** A member may revoke their own machine. Anyone else's needs the right to manage members. */
export function revokeMachine(world: World, caller: Caller, id: string): void {
  const key = world.get('key', id)
  if (key?.kind !== 'machine') throw notFound('machine')
  if (caller.kind === 'person' && caller.member.id !== key.userId) authorize(caller, ['administer'])
  revokeKey(world, caller, id)
}

export interface MachineView {
  id: string
  name: string
  platform: string
  userId: string
  email: string
  hosts: string[]
  rulesVersion: number | null
  createdAt: Date
  syncedAt: Date | null
  firedAt: Date | null
  revokedAt: Date | null
}

const PAGE = 50

async function withState(db: OrgDb, rows: Omit<MachineView, 'revokedAt'>[]): Promise<MachineView[]> {
  const keys = await db.key.findMany({
    where: { id: { in: rows.map(({ id }) => id) } },
    select: { id: true, revokedAt: true },
  })
  return rows.map((row) => ({ ...row, revokedAt: keys.find(({ id }) => id === row.id)?.revokedAt ?? null }))
}

/** Newest first. */
export async function listMachines(
  db: OrgDb,
  { q, cursor }: { q?: string; cursor?: string },
): Promise<{ items: MachineView[]; nextCursor?: string }> {
  const contains = containing(q)
  const rows = await db.machine.findMany({
    where: { id: { lt: cursor }, ...(q && { OR: [{ name: contains }, { email: contains }] }) },
    omit: { orgId: true },
    orderBy: { id: 'desc' },
    take: PAGE + 1,
  })
  return { items: await withState(db, rows.slice(0, PAGE)), nextCursor: rows[PAGE] && rows[PAGE - 1]?.id }
}

export async function getMachine(db: OrgDb, id: string): Promise<MachineView> {
  const [machine] = await withState(db, await db.machine.findMany({ where: { id }, omit: { orgId: true } }))
  if (!machine) throw notFound('machine')
  return machine
}
