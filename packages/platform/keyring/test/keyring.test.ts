import { expect, test } from 'vitest'
import { Keyring } from '../src/index.ts'

const old = new Keyring(['o'.repeat(32)])
const rotated = new Keyring(['n'.repeat(32), 'o'.repeat(32)])

test('what is sealed opens only in its own context, and with a listed key', () => {
  const sealed = old.seal('exact \0 arguments', 'act_1')
  expect(rotated.open(sealed, 'act_1')).toBe('exact \0 arguments')
  expect(() => rotated.open(sealed, 'act_2')).toThrow()
  expect(() => old.open(rotated.seal('x', 'act_1'), 'act_1')).toThrow(/not in LEASEGATE_SECRET/)
})

test('a MAC outlives a rotation, and fits no other message', () => {
  expect(rotated.verifyMac('lease a', old.mac('lease a'))).toBe(true)
  expect(rotated.verifyMac('lease b', old.mac('lease a'))).toBe(false)
  expect(old.verifyMac('lease a', rotated.mac('lease a'))).toBe(false)
  expect(old.verifyMac('lease a', '')).toBe(false)
})
