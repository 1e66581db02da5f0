import { createPool, orgTables } from '@leasegate/db'
import type { Keyring } from '@leasegate/keyring'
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

/** By table: gives the `value` of a row whose `sealed` is the organization's own data, and not a credential. */
export type Openers = Readonly<Record<string, (keyring: Keyring, row: never) => unknown>>

/** Reads one snapshot, on a connection of its own: a slow download must not hold one that pages need. */
async function* readRows({ db, keyring }: Identity, orgId: string, openers: Openers): AsyncGenerator<string> {
  const pool = createPool(db.url, { max: 1, idle_in_transaction_session_timeout: 120_000 })
  const client = await pool.connect()
  try {
    await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY')
    await client.query("SELECT set_config('leasegate.org', $1, true)", [orgId])
    const sources: [string, string][] = [
      ['"orgs"', 'SELECT * FROM orgs WHERE id = $1'],
      ['"users"', 'SELECT id, email, name FROM users JOIN memberships ON user_id = id WHERE org_id = $1'],
    ]
    for (const table of await orgTables(db.scoped(orgId))) {
      const { rows } = await client.query(columnsOf, [table, SECRET_COLUMN])
      const sealed = openers[JSON.parse(table)] ? ', sealed' : ''
      sources.push([table, `SELECT ${rows[0].columns}${sealed} FROM ${table} WHERE org_id = $1`])
    }

    let count = 0
    for (const [table, select] of sources) {
      const open = openers[JSON.parse(table)]
      const opened = (json: string): string => {
        if (!open) return json
        const row = JSON.parse(json)
        return JSON.stringify({ ...row, sealed: undefined, value: open(keyring, row as never) })
      }
      await client.query(`DECLARE rows CURSOR FOR SELECT row_to_json(t)::text AS json FROM (${select}) t`, [orgId])
      for (;;) {
        const { rows } = await client.query<{ json: string }>(`FETCH ${PAGE_ROWS} FROM rows`)
        if (rows.length === 0) break
        count += rows.length
        yield rows.map(({ json }) => `{"table":${table},"row":${opened(json)}}\n`).join('')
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
export async function exportOrg(
  identity: Identity,
  access: Access,
  openers: Openers = {},
): Promise<AsyncGenerator<string>> {
  await throttle(identity, { exportsOfOrg: access.org.id })
  await changeAs(identity, access, 'own', (tx) => tx.record('org.exported', {}))
  return readRows(identity, access.org.id, openers)
}
