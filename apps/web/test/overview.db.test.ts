import { afterAll, expect, test } from 'vitest'
import { startWeb } from './harness.ts'

const web = await startWeb()
afterAll(() => web.close())

test('the overview raises changed tools, open drift cases and urgent findings, and not those that are dealt with', async () => {
  const { id: orgId, db, owner } = await web.newOrg()
  const now = new Date()
  await db.mcpItem.createMany({
    data: ['changed', 'reviewed'].map((state) => ({ orgId, server: 'notes', name: state, state, seen: '{}' })),
  })
  const drift = { orgId, operation: 'http.shop.order', phase: 'response', class: 'shape', detail: '', lastAt: now }
  await db.driftCase.createMany({
    data: [null, now].map((closedAt, n) => ({ ...drift, id: `case_${n}`, key: `${n}`, closedAt })),
  })
  const finding = { orgId, system: 'shop', kind: 'advisory', title: '', subject: '', details: '[]', createdAt: now }
  await db.finding.createMany({
    data: [{}, { rank: 1 }, { state: 'suppressed' }, { gone: true }].map((unlike, n) => ({
      ...{ ...finding, id: `finding_${n}`, key: `${n}`, severity: 'critical', applicability: 'affected' },
      ...{ rank: 0, state: 'open', gone: false, ...unlike },
    })),
  })

  expect(await owner.org.overview.attention.query()).toMatchObject({
    changedTools: [{ server: 'notes', count: 1 }],
    driftCases: 1,
    urgentFindings: 1,
  })
})

test.each([
  ['recorded', 0],
  ['halted', 1],
])('a payload that cannot be inspected is raised only if it halts calls: %s', async (handling, driftCases) => {
  const { id: orgId, db, owner } = await web.newOrg()
  const where = { orgId, id: 'case', operation: 'mcp.notes.add', phase: 'response', key: 'not_inspected' }
  const detail = JSON.stringify({ handled: { [handling]: 1 } })
  await db.driftCase.create({ data: { ...where, class: 'not_inspected', detail, lastAt: new Date() } })
  expect(await owner.org.overview.attention.query()).toMatchObject({ driftCases })
})
