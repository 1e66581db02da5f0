import { randomUUID } from 'node:crypto'
import pg from 'pg'
import { migrate } from './migrate.ts'

export interface TestDatabase {
  readonly url: string
  drop(): Promise<void>
}

async function runOn(connectionString: string, sql: string): Promise<void> {
  const client = new pg.Client({ connectionString })
  await client.connect()
  await client.query(sql).finally(() => client.end())
}

/** A new, migrated database on the server of `serverUrl`, whose role needs CREATEDB. */
export async function createTestDatabase(serverUrl = process.env.TEST_DATABASE_URL): Promise<TestDatabase> {
  if (!serverUrl) throw new Error('TEST_DATABASE_URL is not set')
  const name = `test_${randomUUID().slice(-12)}`
  const url = new URL(serverUrl)
  url.pathname = name
  await runOn(serverUrl, `CREATE DATABASE ${name}`)
  await migrate(url.href)
  return { url: url.href, drop: () => runOn(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`) }
}
