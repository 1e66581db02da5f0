import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { PrismaPg } from '@prisma/adapter-pg'
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils'
import { SchemaEngine } from '@prisma/schema-engine-wasm'
import pg from 'pg'
import { sourceMigrations } from './migrate.ts'
import { createTestDatabase } from './testing.ts'

const { CHAR, TEXT } = pg.types.builtins

/** The engine cannot read the catalogue's "char" type, and panics on constraint rows, which the diff does not use. */
function readableByEngine(pool: pg.Pool): pg.Pool {
  const query = pool.query.bind(pool) as (...args: unknown[]) => Promise<pg.QueryResult>
  return Object.assign(pool, {
    async query(...args: unknown[]): Promise<pg.QueryResult> {
      const result = await query(...args)
      for (const field of result.fields ?? []) {
        if (field.dataTypeID === CHAR) field.dataTypeID = TEXT
        if (field.name === 'constraint_definition') result.rows = []
      }
      return result
    },
  })
}

/** The SQL that would take a fully migrated database to the Prisma schema, or undefined when the two agree. */
export async function missingMigration(serverUrl: string): Promise<string | undefined> {
  const folder = join(sourceMigrations(), '../schema')
  const files = await Promise.all(
    (await readdir(folder)).map(async (path) => ({ path, content: await readFile(join(folder, path), 'utf8') })),
  )
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } })
  const database = await createTestDatabase(serverUrl)
  const pool = readableByEngine(new pg.Pool({ connectionString: database.url }).on('error', () => {}))
  try {
    const engine = await SchemaEngine.new(
      { datamodels: files.map(({ path, content }) => [path, content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool)),
    )
    const diff = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    })
    return diff.exitCode === 0 ? undefined : (diff.stdout ?? '')
  } finally {
    await pool.end()
    await database.drop()
  }
}
