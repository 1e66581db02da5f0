import { describeEvent } from '@leasegate/audit/sentences'
import { changeQuotas, exportOrg, issueSignInLink } from '@leasegate/identity'
import { exportValue } from '@leasegate/memory'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { newEmail, outcome, PASSWORD, startWeb, tokenOf } from './harness.ts'

let web: Awaited<ReturnType<typeof startWeb>>
beforeAll(async () => {
  web = await startWeb()
})
afterEach(() => expect(web.faults.splice(0)).toEqual([]))
afterAll(() => web.close())

const join = (token) => web.browser().signIn('invitation', { token, name: 'New', password: PASSWORD })

describe('an invitation', () => {
  test('works once, even when used twice at the same moment', async () => {
    const org = await web.newOrg()
    const token = await org.invite(newEmail(), 'approver')
    expect((await Promise.all([outcome(join(token)), outcome(join(token))])).sort()).toEqual([
      'UNAUTHENTICATED',
      'allowed',
    ])
    expect(await org.db.membership.count({ where: { role: 'approver' } })).toBe(1)
  })

  test('is bound to its address, and never sets the password of an account that exists', async () => {
    const [org, { owner: invitee }, { owner: other }] = [await web.newOrg(), await web.newOrg(), await web.newOrg()]
    const token = await org.invite(invitee.email, 'viewer')
    expect(await outcome(other.account.acceptInvitation.mutate({ token }))).toBe('NOT_FOUND')
    await expect(join(token)).rejects.toThrow('You have an account already')
    await invitee.account.acceptInvitation.mutate({ token })
    expect((await invitee.account.me.query()).orgs.map(({ role }) => role)).toEqual(['owner', 'viewer'])
    expect(await invitee.account.credentials.query()).toMatchObject({ hasPassword: false })
  })

  test('by mail is not shown to the sender, and verifies the address', async () => {
    const { owner } = await web.newOrg()
    const email = newEmail()
    const send = () => owner.org.members.invite.mutate({ email, role: 'viewer', delivery: 'mail' })
    web.smtp.behaviour = 'reject'
    await expect(send()).rejects.toThrow('The mail server refused')
    web.smtp.behaviour = 'accept'
    expect(await send()).toEqual({})
    const person = await join(tokenOf(await web.mailedLink(email)))
    expect(await person.account.me.query()).toMatchObject({ email, emailVerified: true })
  })

  test('dies when it expires, is withdrawn or replaced, or its sender loses the role', async () => {
    const org = await web.newOrg()
    const [admin, coOwner] = [await org.addMember('admin'), await org.addMember('owner')]
    const [expired, withdrawn, replaced] = [newEmail(), newEmail(), newEmail()]
    const dead = [
      ...[
        await org.invite(expired, 'viewer'),
        await org.invite(withdrawn, 'viewer'),
        await org.invite(replaced, 'viewer'),
      ],
      ...[await org.invite(newEmail(), 'admin', admin), await org.invite(newEmail(), 'owner', coOwner)],
    ]
    const live = [await org.invite(replaced, 'viewer'), await org.invite(newEmail(), 'admin', coOwner)]

    await org.db.invitation.updateMany({ where: { email: expired }, data: { expiresAt: new Date() } })
    const { id } = await org.db.invitation.findFirst({ where: { email: withdrawn } })
    await admin.org.members.withdrawInvitation.mutate({ invitationId: id })
    await org.owner.org.members.remove.mutate({ userId: admin.userId })
    await org.owner.org.members.setRole.mutate({ userId: coOwner.userId, role: 'admin' })

    for (const token of dead) expect(await outcome(join(token))).toBe('UNAUTHENTICATED')
    for (const token of live) expect(await outcome(join(token))).toBe('allowed')
  })

  test('counts against the quota of members', async () => {
    const org = await web.newOrg()
    await changeQuotas(web.identity, org.slug, { members: 3 })
    const answers = await Promise.all([1, 2, 3, 4].map(() => outcome(org.invite(newEmail(), 'viewer'))))
    expect(answers.sort()).toEqual(['QUOTA_EXCEEDED', 'QUOTA_EXCEEDED', 'allowed', 'allowed'])
    expect(await org.owner.org.organization.usage.query()).toMatchObject({
      quotas: { members: 3 },
      used: { members: 3 },
    })
    await changeQuotas(web.identity, org.slug, { members: 'none' })
    expect(await outcome(org.invite(newEmail(), 'viewer'))).toBe('allowed')
  })
})

describe('roles', () => {
  test('an admin can neither make nor unmake an owner', async () => {
    const org = await web.newOrg()
    const [admin, coOwner, viewer] = [
      await org.addMember('admin'),
      await org.addMember('owner'),
      await org.addMember('viewer'),
    ]
    const { members } = admin.org
    expect(await outcome(org.invite(newEmail(), 'owner', admin))).toBe('FORBIDDEN')
    expect(await outcome(members.setRole.mutate({ userId: admin.userId, role: 'owner' }))).toBe('FORBIDDEN')
    expect(await outcome(members.setRole.mutate({ userId: coOwner.userId, role: 'viewer' }))).toBe('FORBIDDEN')
    expect(await outcome(members.remove.mutate({ userId: coOwner.userId }))).toBe('FORBIDDEN')
    expect(await outcome(members.setRole.mutate({ userId: viewer.userId, role: 'admin' }))).toBe('allowed')
  })

  test('the last owner stays, even when two leave at once', async () => {
    const org = await web.newOrg()
    const { owner } = org
    expect(await outcome(owner.org.members.leave.mutate())).toBe('CONFLICT')
    expect(await outcome(owner.org.members.setRole.mutate({ userId: owner.userId, role: 'admin' }))).toBe('CONFLICT')
    const owners = [owner, await org.addMember('owner')]
    expect((await Promise.all(owners.map((each) => outcome(each.org.members.leave.mutate())))).sort()).toEqual([
      'CONFLICT',
      'allowed',
    ])
    expect(await org.db.membership.count({ where: { role: 'owner' } })).toBe(1)
  })

  test('a change binds the ledger at once, although it had the member cached', async () => {
    const org = await web.newOrg()
    const { userId } = await org.addMember('approver')
    const groups = () => web.identity.ledger.asPerson(org.id, userId, 'approve', (_, caller) => caller.member.groups)
    expect(await groups()).toEqual([])
    await org.owner.org.groups.create.mutate({ name: 'finance', description: '' })
    await org.owner.org.groups.change.mutate({ group: 'finance', add: [userId], remove: [] })
    expect(await groups()).toEqual(['finance'])
    await org.owner.org.groups.remove.mutate({ group: 'finance' })
    expect(await groups()).toEqual([])
    await org.owner.org.members.remove.mutate({ userId })
    expect(await outcome(groups())).toBe('FORBIDDEN')
  })
})

test('every change is in the log with who made it, and a refused one is not', async () => {
  const org = await web.newOrg()
  const start = (await org.events('')).length
  const api = org.owner.org
  const { userId, email } = await org.addMember('viewer')
  await api.members.setRole.mutate({ userId, role: 'approver' })
  await api.groups.create.mutate({ name: 'finance', description: '' })
  expect(await outcome(api.groups.create.mutate({ name: 'Finance', description: '' }))).toBe('CONFLICT')
  await api.groups.change.mutate({ group: 'finance', add: [userId], remove: [] })
  await api.members.remove.mutate({ userId })
  await api.groups.remove.mutate({ group: 'finance' })
  await api.organization.rename.mutate({ name: 'Acme' })

  await issueSignInLink(web.identity, org.owner.email)

  const owner = org.owner.email
  expect((await org.events('')).slice(start).map(({ type, ...body }) => describeEvent({ type, body }))).toEqual([
    `${owner} invited ${email} as viewer, by copied link`,
    `${email} joined as viewer, invited by ${owner}`,
    `${owner} changed the role of ${email} from viewer to approver`,
    `${owner} created the approver group finance`,
    `${owner} added ${email} to the group finance`,
    `${owner} removed the approver ${email}`,
    `${owner} deleted the approver group finance`,
    `${owner} renamed the organization from ${org.slug} to Acme`,
    `Leasegate gave the operator a sign-in link for ${owner}`,
  ])
})

test("an export holds the organization's rows, and no secret and nothing of another", async () => {
  const [org, other] = [await web.newOrg(), await web.newOrg()]
  await org.invite(newEmail(), 'viewer')
  const access = { org, member: org.owner, actor: { kind: 'person', id: org.owner.userId, name: org.owner.email } }
  const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`
  const sealed = web.identity.keyring.seal(JSON.stringify({ plan: 'pro', token }), `memory ${org.id} 1 notes/a`)
  const version = { seq: 1, key: 'notes/a', version: 1, sealed, writer: 'support', createdAt: new Date() }
  await org.db.memoryVersion.create({ data: { orgId: org.id, ...version } })
  const text = (await Array.fromAsync(await exportOrg(web.identity, access, { memory_versions: exportValue }))).join('')
  const lines = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
  const rowsOf = (name) => lines.filter(({ table }) => table === name).map(({ row }) => row)

  expect(lines.at(-1)).toEqual({ complete: true, rows: lines.length - 1 })
  expect(rowsOf('users')).toMatchObject([{ email: org.owner.email }])
  expect(rowsOf('events')).toHaveLength(await org.db.event.count())
  expect(rowsOf('events').at(-1)).toMatchObject({ type: 'org.exported', hash: expect.any(String) })
  const [key, signingKey, invitation] = await Promise.all(
    [org.db.key, org.db.signingKey, org.db.invitation].map((table) => table.findFirst()),
  )
  expect(rowsOf('memory_versions')).toMatchObject([{ key: 'notes/a', value: { plan: 'pro' } }])
  expect(text).toContain(key.id)
  for (const secret of [key.hash, signingKey.sealed, invitation.tokenHash, other.id, sealed, token])
    expect(text).not.toContain(secret)
})

test('deleting an organization leaves none of its rows, stops its keys and spares the others', async () => {
  const [org, other] = [await web.newOrg(), await web.newOrg()]
  const usesKey = ({ adminKey }) => outcome(web.identity.ledger.asBearer(adminKey, { anyOf: ['read'] }, () => true))
  const rowCounts = ({ db }) =>
    Promise.all([db.event, db.key, db.membership, db.head, db.orgState].map((table) => table.count()))
  const before = await rowCounts(other)
  expect(await usesKey(org)).toBe('allowed')
  expect(await outcome(org.owner.org.organization.delete.mutate({ confirm: other.slug }))).toBe('REQUEST_INVALID')

  await org.owner.org.organization.delete.mutate({ confirm: org.slug })
  expect(await rowCounts(org)).toEqual([0, 0, 0, 0, 0])
  expect([await usesKey(org), await usesKey(other)]).toEqual(['UNAUTHENTICATED', 'allowed'])
  expect(await outcome(org.owner.org.members.list.query())).toBe('NOT_FOUND')
  expect(await rowCounts(other)).toEqual(before)
})
