import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { wire } from '../src/trpc/wire.ts'

const across = (value) => wire.deserialize(JSON.parse(JSON.stringify(wire.serialize(value))))

test('dates and bigints arrive as such, and text that looks like them stays text', () => {
  const value = { at: new Date(0), seq: 2n ** 63n, text: ['$D1970-01-01T00:00:00.000Z', '$N1', '$', '$$'] }
  expect(across(value)).toEqual(value)
})

test('keys named constructor and __proto__ are ordinary data', () => {
  const json = '{"constructor":{"prototype":1},"__proto__":{"admin":true}}'
  const received = across(JSON.parse(json))
  expect(JSON.stringify(received)).toBe(json)
  expect(received.admin).toBeUndefined()
})

test('any JSON arrives unchanged', async () => {
  const unchanged = (value) => JSON.stringify(across(value)) === JSON.stringify(value)
  await fc.assert(fc.property(fc.jsonValue(), unchanged), { seed: 1 })
})
