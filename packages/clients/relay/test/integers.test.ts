import { expect, test } from 'vitest'
import { parseExactly, warnOfRounding } from '../src/mcp/integers.ts'

test('only large integers are kept as their source', () => {
  const json = '{"id":9007199254740993,"small":7,"ratio":0.5,"text":"9007199254740993"}'
  expect(JSON.stringify(parseExactly(json))).toBe(json)
  expect(parseExactly(json)).toMatchObject({ small: 7, ratio: 0.5, text: '9007199254740993' })
})

test('a result whose digits were lost says so', () => {
  const resultWith = (id) => warnOfRounding({ content: [], structuredContent: { rows: [{ id }] } })
  expect(resultWith(2 ** 53 - 1).content).toEqual([])
  expect(resultWith(2 ** 60).content).toEqual([{ type: 'text', text: expect.stringContaining('rounded') }])
})
