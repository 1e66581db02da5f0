import { mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ExportVerifier, publicKeys } from '@leasegate/audit'
import { ActionInput } from '@leasegate/contract'
import { Database } from '@leasegate/db'
import { createTestDatabase } from '@leasegate/db/testing'
import { applyRetention, exportLog } from '@leasegate/history'
import { Keyring, randomToken } from '@leasegate/keyring'
import { changeSettings, getJwks, Ledger, latestEvent, requestAction, resumeOrg, system } from '@leasegate/ledger'
import { startTestLedger } from '@leasegate/ledger/testing'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { backUp, diagnose, reseal, restore, rotateSigningKeys } from '../src/index.ts'

const DAY_MS = 86_400_000
const setup = await startTestLedger()
const folder = await mkdtemp(join(tmpdir(), 'leasegate-backup-'))
afterAll(() => Promise.all([setup.close(), rm(folder, { recursive: true })]))
const config = { DATABASE_URL: setup.database.url, LEASEGATE_SECRET: [setup.secret], PUBLIC_URL: setup.publicUrl }

async function tenant() {
  const org = await setup.createOrg()
  await org.setPolicy(`{ version: 1, operations: { ping: {}, pay: {}, drop: {} },
    rules: [{ id: a, operation: ping, decision: allow }, { id: b, operation: pay, decision: ask }] }`)
  const key = await org.addAgent('bot')
  const ask = (operation, fields = {}, ledger = setup.ledger) =>
    ledger.asBearer(key, { anyOf: ['act'] }, (world, agent) =>
      requestAction(world, agent, ActionInput.parse({ operation, ...fields })),
    )
  return { org, ask }
}

function open({ DATABASE_URL, LEASEGATE_SECRET }) {
  const database = new Database(DATABASE_URL)
  const ledger = new Ledger({ ...setup, database, keyring: new Keyring(LEASEGATE_SECRET) })
  onTestFinished(() => ledger.close().then(() => database.close()))
  return { database, ledger }
}

async function verify(org, { database, ledger }) {
  const history = { org, db: database.scoped(org.id), ledger }
  const verifier = new ExportVerifier(publicKeys(await ledger.run(org.id, getJwks)))
  for await (const text of exportLog(history)) for (const line of text.trimEnd().split('\n')) verifier.push(line)
  return verifier.finish()
}

const states = async (db) => (await db.action.findMany({ orderBy: { operation: 'asc' } })).map(({ state }) => state)

test('a restore without a superuser brings the data back, paused, with no approval or link left open', async () => {
  const [{ org, ask }, other] = [await tenant(), await tenant()]
  await ask('ping', { args: { text: 'a "b", (c) \\ \n \u2028 é' } })
  await ask('pay')
  await org.owner.approve((await org.db.action.findFirst({ where: { operation: 'pay' } })).id)
  const expiresAt = new Date(Date.now() + DAY_MS)
  const { global } = setup.database
  await global.oneTimeToken.create({ data: { hash: 'h', purpose: 'sign-in', subject: 's', expiresAt } })
  const session = { id: 's', tokenHash: 'h', epoch: 0, method: 'link', ssoUntil: {}, userAgent: '', address: '' }
  await global.session.create({ data: { ...session, userId: org.owner.userId, expiresAt } })
  const saved = await backUp(config, folder)
  expect((await stat(join(folder, 'secret'))).mode & 0o777).toBe(0o600)
  await expect(backUp(config, folder)).rejects.toThrow('is not empty')
  await expect(restore(config, folder)).rejects.toThrow('in use')

  const empty = await createTestDatabase()
  onTestFinished(() => empty.drop())
  const target = { ...config, DATABASE_URL: empty.url }
  const copy = open(target)
  await expect(restore({ ...target, LEASEGATE_SECRET: [randomToken()] }, folder)).rejects.toThrow('needs a secret')
  const file = join(folder, 'data.jsonl.gz')
  const bytes = await readFile(file)
  await writeFile(file, bytes.subarray(0, -20))
  await expect(restore(target, folder)).rejects.toThrow('Nothing was restored')
  expect(await copy.database.global.org.count()).toBe(0)
  await writeFile(file, bytes)

  expect(await restore(target, folder)).toEqual(saved)
  const db = copy.database.scoped(org.id)
  expect(await states(org.db)).toEqual(['approved', 'leased'])
  expect(await states(db)).toEqual(['cancelled', 'leased'])
  expect([await copy.database.global.session.count(), await copy.database.global.oneTimeToken.count()]).toEqual([0, 0])
  expect((await latestEvent(db, 'org.paused')).reason).toContain(`Restored from a backup of ${saved.takenAt}`)
  expect(await verify(org, copy)).toMatchObject({ ok: true })
  await copy.ledger.run(org.id, (world) => resumeOrg(world, system('test')))
  expect(await ask('ping', {}, copy.ledger)).toMatchObject({ decision: 'allow' })
  expect(await ask('pay', {}, copy.ledger)).toMatchObject({ decision: 'ask' })
  expect(await other.ask('ping', {}, copy.ledger)).toMatchObject({ decision: 'deny', code: 'PAUSED' })
})

test('retention erases ended actions only, once it is set, and the export still verifies', async () => {
  const { org, ask } = await tenant()
  const history = { org, db: org.db, ledger: setup.ledger }
  const kept = async (operation) => {
    const { eventSeqs } = await org.db.action.findFirst({ where: { operation } })
    return org.db.event.count({ where: { seq: { in: eventSeqs }, body: { not: null } } })
  }
  await Promise.all([ask('ping', { idempotencyKey: 'k' }), ask('pay'), ask('drop')])
  const lost = await tenant()
  await lost.ask('ping')
  await lost.org.db.action.updateMany({ data: { state: 'unknown' } })
  const later = Date.now() + 8 * DAY_MS
  await setup.ledger.run(lost.org.id, (world) => changeSettings(world, system('test'), { retentionDays: 7 }))
  await applyRetention({ org: lost.org, db: lost.org.db, ledger: setup.ledger }, later)
  expect(await lost.org.db.event.count({ where: { body: null } })).toBe(0)

  await applyRetention(history, later)
  await setup.ledger.run(org.id, (world) => changeSettings(world, system('test'), { retentionDays: 7 }))
  await applyRetention(history, Date.now() + 6 * DAY_MS)
  expect(await kept('drop')).toBe(1)

  await applyRetention(history, later)
  expect([await kept('drop'), await kept('pay'), await kept('ping')]).toEqual([0, 1, 1])
  await org.owner.reject((await org.db.action.findFirst({ where: { operation: 'pay' } })).id)
  await applyRetention(history, later)
  expect(await kept('pay')).toBe(0)
  await expect(ask('ping', { idempotencyKey: 'k', args: { n: 2 } })).rejects.toMatchObject({
    code: 'IDEMPOTENCY_CONFLICT',
  })
  expect(await verify(org, setup)).toMatchObject({ ok: true })
})

test('after resealing and new signing keys, the old secret is not needed, as the doctor tells', async () => {
  const { org, ask } = await tenant()
  await ask('pay')
  const fresh = { ...config, LEASEGATE_SECRET: [randomToken()] }
  const both = { ...config, LEASEGATE_SECRET: [...fresh.LEASEGATE_SECRET, setup.secret] }
  const secret = async (settings) => (await diagnose(settings)).find(({ check }) => check === 'secret').status
  expect([await secret(config), await secret(both), await secret(fresh)]).toEqual(['ok', 'warn', 'fail'])
  expect(await reseal(fresh)).toMatchObject({
    resealed: 0,
    unreadable: expect.arrayContaining([`held_effects.sealed of ${org.id}`]),
  })

  expect(await reseal(both)).toMatchObject({ remaining: 0, unreadable: [] })
  expect(await verify(org, open(fresh))).toMatchObject({ ok: true })
  await rotateSigningKeys(fresh)
  expect(await org.db.signingKey.count()).toBe(2)
  expect(await verify(org, open(fresh))).toMatchObject({ ok: true })
  // The test server runs without fsync.
  expect((await diagnose(fresh)).filter(({ status }) => status !== 'ok').map(({ check }) => check)).toEqual([
    'durability',
  ])
})
