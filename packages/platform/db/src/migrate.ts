import { hash, randomUUID } from 'node:crypto'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import pg from 'pg'
import { APP_ROLE, CAN_BYPASS, NO_TIME_LIMITS, restrict } from './pool.ts'
import { checkServer } from './server.ts'

const LOCK_ID = 72_707_369

/** The folder in a checkout. A bundle is given its own by `LEASEGATE_MIGRATIONS`. */
export const sourceMigrations = (): string => join(import.meta.dirname, '../../../../prisma/migrations')

/** A superuser would see every organization's rows, so it hands the database to a role that cannot. */
async function createAppRole(client: pg.Client): Promise<void> {
  await client.query(`DO $$ BEGIN
    IF NOT EXISTS (${CAN_BYPASS}) THEN RETURN; END IF;
    IF to_regrole('${APP_ROLE}') IS NULL THEN CREATE ROLE ${APP_ROLE} NOLOGIN; END IF;
    GRANT ${APP_ROLE} TO CURRENT_USER;
    EXECUTE format('GRANT CREATE ON DATABASE %I TO ${APP_ROLE}', current_database());
    EXECUTE format('GRANT USAGE, CREATE ON SCHEMA %I TO ${APP_ROLE}', current_schema());
  END $$`)
}

/**
 * Applies the migrations that have not run, one transaction each, and returns their names. Safe to run at once.
 * A restore passes `only`, to get the schema that its backup had.
 */
export async function migrate(
  connectionString: string,
  folder: string = sourceMigrations(),
  only?: readonly string[],
): Promise<string[]> {
  await checkServer(connectionString)
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 })
  await client.connect()
  try {
    await client.query('SET statement_timeout = 0')
    await client.query('SELECT pg_advisory_lock($1)', [LOCK_ID])
    await createAppRole(client)
    await restrict(client, NO_TIME_LIMITS)
    // Prisma's own table, so that its tools agree about what has run.
    await client.query(`CREATE TABLE IF NOT EXISTS _prisma_migrations (
      id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, migration_name varchar(255) NOT NULL, logs text,
      started_at timestamptz NOT NULL DEFAULT now(), finished_at timestamptz, rolled_back_at timestamptz,
      applied_steps_count int NOT NULL DEFAULT 0)`)
    const { rows } = await client.query('SELECT migration_name, checksum FROM _prisma_migrations')
    const done = new Map<string, string>(rows.map((row) => [row.migration_name, row.checksum]))
    const names = (await readdir(folder)).filter((name) => /^\d/.test(name)).sort()
    const newer = [...done.keys(), ...(only ?? [])].find((name) => !names.includes(name))
    if (newer) throw new Error(`The database was migrated by a newer Leasegate (${newer}). Upgrade this one.`)

    const applied: string[] = []
    for (const name of only ?? names) {
      const sql = await readFile(join(folder, name, 'migration.sql'), 'utf8')
      const checksum = hash('sha256', sql)
      if (done.get(name) === checksum) continue
      if (done.has(name)) throw new Error(`The migration ${name} was edited after it was applied.`)
      await client.query('BEGIN')
      await client.query(sql)
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), checksum, name],
      )
      await client.query('COMMIT')
      applied.push(name)
    }
    return applied
  } finally {
    await client.end()
  }
}
