import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { startScratchPostgres } from '../src/postgres/index.ts'

async function query(url, sql) {
  const client = new pg.Client(url)
  await client.connect()
  return (await client.query(sql).finally(() => client.end())).rows
}

test('tests connect as a role that creates databases and cannot bypass row-level security', async () => {
  const sql = 'select rolsuper, rolbypassrls, rolcreatedb from pg_roles where rolname = current_user'
  expect(await query(process.env.TEST_DATABASE_URL, sql)).toEqual([
    { rolsuper: false, rolbypassrls: false, rolcreatedb: true },
  ])
  expect(await query(process.env.TEST_SUPERUSER_URL, sql)).toMatchObject([{ rolsuper: true }])
})

test('a wrong password is refused', async () => {
  const url = new URL(process.env.TEST_DATABASE_URL)
  url.password = 'wrong'
  await expect(query(url.href, 'select 1')).rejects.toMatchObject({ code: '28P01' })
})

test('a commit is durable, and survives kill -9 of the server', async () => {
  const postgres = await startScratchPostgres()
  onTestFinished(postgres.remove)
  const settings =
    "select current_setting('fsync') f, current_setting('synchronous_commit') s, current_setting('listen_addresses') l"
  expect(await query(postgres.url, settings)).toEqual([{ f: 'on', s: 'on', l: '127.0.0.1' }])
  await query(postgres.url, 'create table kept as select 7 as n')
  await postgres.kill()
  await expect(query(postgres.url, 'select 1')).rejects.toMatchObject({ code: 'ECONNREFUSED' })
  await postgres.start()
  expect(await query(postgres.url, 'select n from kept')).toEqual([{ n: 7 }])
})
