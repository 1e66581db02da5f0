import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const HANG_MS = 240_000

test('no costly text makes a parser hang, or outgrow a heap of 256 MB', { timeout: 2 * HANG_MS }, () => {
  const args = ['--max-old-space-size=256', join(import.meta.dirname, 'floods.ts')]
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', timeout: HANG_MS })
  expect(stdout.trim().split('\n').at(-1), stderr.slice(0, 1000)).toBe('done')
})
