import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseAdvisory, readAdvisories } from '../src/index.ts'

export const data = join(process.env.LEASEGATE_TEST_DATA ?? '', 'watch')
export const hasData = Boolean(process.env.LEASEGATE_TEST_DATA) && existsSync(data)

export const record = (
  id,
  events,
  { ecosystem = 'npm', name = 'example-parser', type = 'ECOSYSTEM', entry = {}, ...rest } = {},
) => ({
  id,
  modified: '2027-01-01T00:00:00Z',
  affected: [{ package: { ecosystem, name }, ranges: [{ type, events }], ...entry }],
  ...rest,
})

export const advisory = (...args) => parseAdvisory(record(...args)).advisory

export const readBytes = (bytes, name = 'file') =>
  Array.fromAsync(readAdvisories({ name, size: bytes.length, read: (at, length) => bytes.subarray(at, at + length) }))

export const readFile = (path) => readBytes(readFileSync(path), path)
