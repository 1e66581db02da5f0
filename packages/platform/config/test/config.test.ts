import { expect, test } from 'vitest'
import { readConfig } from '../src/index.ts'

const required = { DATABASE_URL: 'postgres://u:hunter2@localhost/db', LEASEGATE_SECRET: 's'.repeat(32) }

test('the public URL follows the port, and an empty setting is unset', () => {
  expect(readConfig({ ...required, PORT: '5000', REDIS_URL: '' })).toMatchObject({
    PUBLIC_URL: 'http://localhost:5000',
  })
})

test('a bad setting is named in one line, without its value', () => {
  expect(() => readConfig({ ...required, PORT: 'http' })).toThrow('PORT must be a number from 1 to 65535')
  expect(() => readConfig({ ...required, DATABASE_URL: 'mysql://u:hunter2@h/d' })).toThrow(
    /^DATABASE_URL must be a URL such as postgres:\/\/user:password@host\/database$/,
  )
})
