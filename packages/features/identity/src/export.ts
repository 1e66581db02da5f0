import type { OrgDb } from '@leasegate/db'
import type { Keyring } from '@leasegate/keyring'
import type { Access } from './access.ts'
import { changeAs } from './change.ts'
import type { Identity } from './identity.ts'
import { type Position, readTables, selectRange, type Table } from './tables.ts'
import { throttle } from './throttle.ts'

const PAGE_ROWS = 200

/** Ciphertexts and the hashes of credentials. */
const SECRET_COLUMN = /sealed|secret|(?:^|token_|previous_)hash$/

/** By table: gives the `value` of a row whose `sealed` is the organization's own data, and not a credential. */
export type Openers = Readonly<Record<string, (keyring: Keyring, row: never) => unknown>>

type Row = { value: string; position: Position }
type Source = Omit<Table, 'isolated'>

const users: Source = {
  name: '(SELECT org_id, user_id, id, email, name FROM users JOIN memberships ON user_id = id)',
  key: [{ column: 'user_id', type: 'text' }],
  columns: ['id', 'email', 'name'],
}

/** Each page is a transaction of its own. It stops at the row that was last when it began, so it ends under any load. */
async function* pages(db: OrgDb, orgId: string, source: Source, last?: Position): AsyncGenerator<string[]> {
  const read = (what: string, range: Parameters<typeof selectRange>[3]) =>
    db.$queryRawUnsafe<Row[]>(...selectRange(source, orgId, what, range))
  const upTo = last ?? (await read("''", { limit: 1, backwards: true }))[0]?.position
  const json = `(SELECT row_to_json(r)::text FROM (SELECT ${source.columns}) r)`
  let after: Position | undefined
  while (upTo) {
    const rows = await read(json, { after, upTo, limit: PAGE_ROWS })
    if (rows.length > 0) yield rows.map(({ value }) => value)
    if (rows.length < PAGE_ROWS) return
    after = rows.at(-1)?.position
  }
}

async function* readRows(
  identity: Identity,
  orgId: string,
  openers: Openers,
): AsyncGenerator<[table: string, rows: string[]]> {
  const db = identity.db.scoped(orgId)
  const [{ org, head, seq }] = await db.$queryRaw<[{ org: string; head: string; seq: string }]>`
    SELECT row_to_json(o)::text AS org, row_to_json(h)::text AS head, seq::text
    FROM orgs o JOIN heads h ON org_id = id WHERE id = ${orgId}`
  yield ['orgs', [org]]
  yield ['heads', [head]]
  for await (const rows of pages(db, orgId, users)) yield ['users', rows]

  for (const table of await readTables(db)) {
    const name: string = JSON.parse(table.name)
    if (name === 'heads') continue
    // The log keeps its hashes and ends at that head, so that its chain can be checked.
    const isLog = name === 'events'
    const open = openers[name]
    const columns = table.columns.filter((column) => isLog || !SECRET_COLUMN.test(column)).concat(open ? 'sealed' : [])
    const opened = (json: string): string => {
      if (!open) return json
      const row = JSON.parse(json)
      return JSON.stringify({ ...row, sealed: undefined, value: open(identity.keyring, row as never) })
    }
    for await (const rows of pages(db, orgId, { ...table, columns }, isLog ? [seq] : undefined))
      yield [name, rows.map(opened)]
  }
}

async function* asLines(tables: ReturnType<typeof readRows>): AsyncGenerator<string> {
  let count = 0
  for await (const [table, rows] of tables) {
    count += rows.length
    yield rows.map((row) => `{"table":"${table}","row":${row}}\n`).join('')
  }
  yield `${JSON.stringify({ complete: true, rows: count })}\n`
}

/** Every row of every table as JSON Lines, ending in a line that tells a whole file from one that was cut off. */
export async function exportOrg(
  identity: Identity,
  access: Access,
  openers: Openers = {},
): Promise<AsyncGenerator<string>> {
  await throttle(identity, { exportsOfOrg: access.org.id })
  await changeAs(identity, access, 'own', (tx) => tx.record('org.exported', {}))
  return asLines(readRows(identity, access.org.id, openers))
}
