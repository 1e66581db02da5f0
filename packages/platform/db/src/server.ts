import pg from 'pg'

const OLDEST_VERSION = 15

const FACTS = `SELECT pg_backend_pid() AS pid, current_setting('server_version_num')::int / 10000 AS version,
  current_setting('server_encoding') AS encoding`

/** Throws unless Leasegate can run on this Postgres, reached in this way. Resolves to its major version. */
export async function checkServer(connectionString: string): Promise<number> {
  const clients = [0, 1].map(() => new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 }))
  try {
    for (const client of clients) await client.on('error', () => {}).connect()
    const seen: { pid: number; version: number; encoding: string }[] = []
    for (const client of [...clients, ...clients]) seen.push((await client.query(FACTS)).rows[0])
    const [first, second, firstAgain, secondAgain] = seen.map(({ pid }) => pid)
    // Such a pooler would lend out the role that row-level security rests on, and drop notifications.
    if (first === second || first !== firstAgain || second !== secondAgain) {
      throw new Error('DATABASE_URL is a pooler in transaction mode. Connect directly, or use its session mode.')
    }
    const { version, encoding } = seen[0] as (typeof seen)[number]
    if (version < OLDEST_VERSION) throw new Error(`Postgres ${version} is too old. Use ${OLDEST_VERSION} or newer.`)
    if (encoding !== 'UTF8') throw new Error(`The database's encoding is ${encoding}. Create it with ENCODING 'UTF8'.`)
    return version
  } finally {
    await Promise.all(clients.map((client) => client.end()))
  }
}
