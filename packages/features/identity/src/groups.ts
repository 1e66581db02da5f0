import { notFound, Problem, Role, rolePermissions } from '@leasegate/contract'
import type { OrgDb } from '@leasegate/db'
import type { Access } from './access.ts'
import { type Change, changeAs } from './change.ts'
import type { Identity } from './identity.ts'
import { saveMember } from './members.ts'
import { PAGE, type Page, type Search, toPage } from './paging.ts'

const MAX_GROUPS = 200

export interface Group {
  name: string
  description: string
}

export interface GroupView extends Group {
  size: number
  /** The names of its first few members. */
  some: string[]
  hasApprover: boolean
}

export async function listGroups(db: OrgDb, orgId: string, { q, cursor }: Search = {}): Promise<Page<GroupView>> {
  const approving = Role.options.filter((role) => rolePermissions[role].includes('approve'))
  const rows = await db.$queryRaw<GroupView[]>`
    SELECT g.name, g.description, m.* FROM approver_groups g, LATERAL (
      SELECT count(*)::int AS size, coalesce(bool_or(role::text = ANY (${approving})), false) AS "hasApprover",
        coalesce((array_agg(coalesce(users.name, email) ORDER BY email))[:5], '{}') AS "some"
      FROM memberships JOIN users ON id = user_id WHERE org_id = g.org_id AND g.name = ANY (groups)) m
    WHERE org_id = ${orgId} AND g.name > ${cursor ?? ''} AND strpos(lower(g.name), lower(${q ?? ''})) > 0
    ORDER BY g.name LIMIT ${PAGE + 1}`
  return toPage(rows, ({ name }) => name)
}

export function createGroup(identity: Identity, access: Access, group: Group): Promise<void> {
  return changeAs(identity, access, 'administer', async (tx) => {
    const groups = await tx.db.approverGroup.findMany()
    if (groups.length >= MAX_GROUPS) throw new Problem('CONFLICT', `An organization has at most ${MAX_GROUPS} groups.`)
    const twin = groups.find(({ name }) => name.toLowerCase() === group.name.toLowerCase())
    if (twin) throw new Problem('CONFLICT', `There is a group named ${twin.name} already.`)
    await tx.db.approverGroup.create({ data: { orgId: tx.orgId, ...group } })
    await tx.record('group.created', group)
  })
}

export interface GroupChange {
  add: string[]
  remove: string[]
}

async function move(tx: Change, name: string, { add, remove }: GroupChange): Promise<void> {
  if (!(await tx.db.approverGroup.findFirst({ where: { name } }))) throw notFound('group')
  const userIds = [...new Set([...add, ...remove])]
  const members = await tx.db.membership.findMany({ where: { userId: { in: userIds } }, include: { user: true } })
  if (members.length < userIds.length) throw notFound('member')
  for (const member of members) {
    const others = member.groups.filter((group) => group !== name)
    await saveMember(tx, member, member.role, add.includes(member.userId) ? [...others, name].sort() : others)
  }
}

/** Takes differences, so that a page left open cannot put back someone whom another admin has taken out. */
export function changeGroup(identity: Identity, access: Access, name: string, moves: GroupChange): Promise<void> {
  return changeAs(identity, access, 'administer', (tx) => move(tx, name, moves))
}

export function removeGroup(identity: Identity, access: Access, name: string): Promise<void> {
  return changeAs(identity, access, 'administer', async (tx) => {
    const members = await tx.db.membership.findMany({ where: { groups: { has: name } } })
    await move(tx, name, { add: [], remove: members.map(({ userId }) => userId) })
    await tx.db.approverGroup.deleteMany({ where: { name } })
    await tx.record('group.removed', { name })
  })
}
