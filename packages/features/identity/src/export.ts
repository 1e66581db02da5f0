import { createPool, orgTables } from '@leasegate/db'
import type { Access } from './access.ts'
import { changeAs } from './change.ts'
import type { Identity } from './identity.ts'
import { throttle } from './throttle.ts'

const PAGE_ROWS = 200

/** Ciphertexts and the hashes of credentials. The log's own hashes stay, so that its chain can be checked. */
const SECRET_COLUMN = 'sealed|secret|(^|token_|previous_)hash$'

const columnsOf = `
  SELECT string_agg(format('%I', attname), ', ' ORDER BY attnum) AS columns FROM pg_attribute
  WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped
    AND (attname !~ $2 OR attrelid IN ('events'::regclass, 'heads'::regclass))`

/** Reads one snapshot, on a connection of its own: a slow download must not hold one that pages need. */
async function* readRows({ db }: Identity, orgId: string): AsyncGenerator<string> {
  const pool = createPool(db.url, { max: 1, idle_in_transaction_session_timeout: 120_000 })
  const client = await pool.connect()
  try {
    await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY')
    await client.query("SELECT set_config('leasegate.org', $1, true)", [orgId])
    const sources = [
      ['"orgs"', 'SELECT * FROM orgs WHERE id = $1'],
      ['"users"', 'SELECT id, email, name FROM users JOIN memberships ON user_id = id WHERE org_id = $1'],
    ]
    for (const table of await orgTables(db.scoped(orgId))) {
      const { rows } = await client.query(columnsOf, [table, SECRET_COLUMN])
      sources.push([table, `SELECT ${rows[0].columns} FROM ${table} WHERE org_id = $1`])
    }

    let count = 0
    for (const [table, select] of sources) {
      await client.query(`DECLARE rows CURSOR FOR SELECT row_to_json(t)::text AS json FROM (${select}) t`, [orgId])
      for (;;) {
        const { rows } = await client.query<{ json: string }>(`FETCH ${PAGE_ROWS} FROM rows`)
        if (rows.length === 0) break
        count += rows.length
        yield rows.map(({ json }) => `{"table":${table},"row":${json}}\n`).join('')
      }
      await client.query('CLOSE rows')
    }
    yield `${JSON.stringify({ complete: true, rows: count })}\n`
  } finally {
    client.release(true)
    await pool.end()
  }
}

/** Every row of every table as JSON Lines, ending in a line that tells a whole file from one that was cut off. */
export async function exportOrg(identity: Identity, access: Access): Promise<AsyncGenerator<string>> {
  await throttle(identity, { exportsOfOrg: access.org.id })
  await changeAs(identity, access, 'own', (tx) => tx.record('org.exported', {}))
  return readRows(identity, access.org.id)
}
