// `check` fails when the migrations and the Prisma schema differ. `new NAME` writes the difference as a migration.
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { startScratchPostgres } from '../apps/cli/src/postgres/index.ts'
import { sourceMigrations } from '../packages/platform/db/src/migrate.ts'
import { missingMigration } from '../packages/platform/db/src/schema-diff.ts'

const [command, name] = process.argv.slice(2)
const postgres = await startScratchPostgres()
const sql = await missingMigration(postgres.url).finally(() => postgres.remove())

if (sql === undefined) {
  console.log('The migrations and the schema agree.')
} else if (command === 'new' && name) {
  const folder = join(sourceMigrations(), `${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}_${name}`)
  const isolation = sql
    .matchAll(/CREATE TABLE "(\w+)" \(\s+"org_id"/g)
    .map(([, table]) => `SELECT isolate('${table}');\n`)
    .toArray()
  await mkdir(folder)
  await writeFile(join(folder, 'migration.sql'), sql.replace(/^--.*\n/gm, '') + isolation.join(''))
  console.log(`Wrote ${folder}`)
} else {
  console.error(`The schema has changes that no migration makes. Run "pnpm run db:new NAME".\n\n${sql}`)
  process.exitCode = 1
}
