import { expect } from 'vitest'
import type { Catalogue } from './cases.ts'
import type { Answer, Endpoint } from './endpoints.ts'
import { buildInput, notCovered } from './inputs.ts'
import type { Tenant } from './tenant.ts'

const IDS = /\b[a-z]{2,8}_[0-9a-z]{24}\b/g

/** Of the same form, and nobody's. A number, such as a version, is every organization's own and stays as it is. */
const nobodys = (value) =>
  typeof value === 'string' ? value.replace(/[0-9a-z](?=[^0-9a-z]*$)/i, (last) => (last === 'a' ? 'b' : 'a')) : value

/** Fails unless the endpoint refuses whom it must, keeps to its own organization, and works for someone. */
export async function examine(endpoint: Endpoint, catalogue: Catalogue, tenant: Tenant, other: Tenant): Promise<void> {
  const { name, anyOf } = endpoint
  if (!endpoint.isRead && anyOf?.includes('read') && catalogue.find('readersMay', name).length === 0) {
    throw notCovered(
      `${name} is not a plain read, yet needs only "read". Give it a permission, or a reason in readersMay`,
    )
  }

  const seeds = new Set<string>()
  const inputWith = (swapped?: string, swap = (value) => value) =>
    buildInput(endpoint.schema, name, catalogue, tenant, async (seed) => {
      seeds.add(seed.name)
      return swapped === seed.name || swapped === '*' ? swap(await other.get(seed.name)) : tenant.get(seed.name)
    })
  for (const prepare of catalogue.find('before', name)) await prepare(tenant)
  const input = await inputWith()
  const callers = await endpoint.callers(tenant, other)
  const permitted = callers.filter(({ expected }) => expected === 'allowed')

  const [ours, theirs] = await Promise.all([tenant.dump(), other.dump()])
  const theirWords = new Set([other.marker, other.slug, ...theirs.match(IDS)])
  function expectNoLeak({ text }: Answer, sent: unknown[]) {
    const unsent = sent.reduce((rest, value) => (typeof value === 'string' ? rest.replaceAll(value, '') : rest), text)
    expect(
      [...theirWords].filter((word) => unsent.includes(word)),
      "another organization's data in the answer",
    ).toEqual([])
  }

  for (const { label, headers, expected } of callers.filter((caller) => !permitted.includes(caller))) {
    expect((await endpoint.call(tenant, headers, input)).outcome, label).toBe(expected)
  }
  expect(await tenant.dump(), 'rows after the refused calls').toBe(ours)

  // Every kind of key has rules of its own about what it sees. Of the roles, the owner sees most.
  const strongest = permitted[0]?.label === 'owner' ? permitted.slice(0, 1) : permitted
  const sent = await Promise.all([...seeds].map(other.get))
  for (const swapped of seeds.size > 1 ? [...seeds, '*'] : seeds) {
    for (const { label, headers } of strongest) {
      const missing = await endpoint.call(tenant, headers, await inputWith(swapped, nobodys))
      const foreign = await endpoint.call(tenant, headers, await inputWith(swapped))
      expect(foreign.outcome, `${label} with another's ${swapped}, against one that does not exist`).toBe(
        missing.outcome,
      )
      expect(foreign.outcome, foreign.text).not.toMatch(/INTERNAL|HTTP 5/)
      expectNoLeak(foreign, [...sent, ...sent.map(nobodys)])
    }
  }

  const answers = []
  for (const { headers } of strongest) {
    answers.push(await endpoint.call(tenant, headers, input))
    if (answers.at(-1).outcome === 'allowed') break
  }
  if (answers.at(-1)?.outcome !== 'allowed') {
    const said = [...answers.map(({ text }) => text), ...tenant.product.web.faults.splice(0)].join(' ')
    throw notCovered(`nobody could call ${name} with ${JSON.stringify(input)}: ${said}`)
  }
  expectNoLeak(answers.at(-1), [...sent, ...sent.map(nobodys)])
  expect(await other.dump(), "the other organization's rows").toBe(theirs)
}
