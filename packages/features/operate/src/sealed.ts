import type pg from 'pg'
import { enter, orgIds, type Row, readTables } from './catalogue.ts'

const upstream = ({ org_id, kind, name, url }: Row): string => `upstream ${org_id} ${kind} ${name} ${url}`

/** Each column of ciphertext, with the context that its feature seals it in. A test holds the schema to this list. */
export const contexts: Readonly<Record<string, (row: Row) => string>> = {
  'analysts.sealed': ({ org_id, url }) => `analyst:${org_id}:${url}`,
  'channels.sealed': ({ org_id, id }) => `channel:${org_id}:${id}`,
  'held_effects.sealed': ({ org_id, id }) => `effect ${org_id} ${id}`,
  'memory_versions.sealed': ({ org_id, version, key }) => `memory ${org_id} ${version} ${key}`,
  'probe_credentials.sealed': ({ org_id, origin }) => `probe:${org_id}:${origin}`,
  'signing_keys.sealed': ({ org_id, id }) => `signing key ${org_id} ${id}`,
  'sources.sealed_url': ({ org_id }) => `news:${org_id}`,
  'sso_connections.sealed_secret': ({ org_id, id }) => `sso_connections/${org_id}/${id}`,
  'upstreams.sealed': upstream,
  'upstreams.sealed_sign_in': (row) => `${upstream(row)} sign-in`,
}

export async function sealedColumns(client: pg.ClientBase): Promise<{ table: string; column: string }[]> {
  return (await readTables(client)).flatMap(({ name, columns }) =>
    columns.filter((column) => column.includes('sealed')).map((column) => ({ table: name, column })),
  )
}

/** How many stored values each key has sealed. */
export async function countSealed(client: pg.ClientBase): Promise<Map<string, number>> {
  const values = (await sealedColumns(client)).map(({ table, column }) => `SELECT "${column}" FROM "${table}"`)
  const query = `SELECT split_part(value, '.', 1) AS id, count(*)::int FROM (${values.join(' UNION ALL ')}) t (value)
    WHERE value <> '' GROUP BY 1`
  const counts = new Map<string, number>()
  for (const org of await orgIds(client)) {
    await enter(client, org)
    for (const { id, count } of (await client.query(query)).rows) counts.set(id, (counts.get(id) ?? 0) + count)
  }
  return counts
}
