import pg from 'pg'

/** Stands in for a login that could bypass row-level security. The first migration run creates it. */
export const APP_ROLE = 'leasegate_app'

export const CAN_BYPASS = 'SELECT FROM pg_roles WHERE rolname = current_user AND (rolsuper OR rolbypassrls)'

/** Makes a connection subject to row-level security, and its commits durable, whatever the server's defaults. */
export async function restrict(client: pg.ClientBase): Promise<void> {
  await client.query(`
    SELECT set_config('role', '${APP_ROLE}', false) WHERE EXISTS (${CAN_BYPASS});
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`)
}

/** Every connection of the product comes from one of these. */
export function createPool(connectionString: string, options: pg.PoolConfig = {}): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    onConnect: restrict,
    ...options,
  })
  // A broken connection fails its query, or is replaced if idle. Without listeners it would end the process as well.
  const ignore = (): void => {}
  return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore))
}

const RECONNECT_MS = 500

/**
 * Listens on a channel until the returned function is called. Notifications sent while the connection was down are
 * lost, so `onNotice` is also called without a payload each time that it is established.
 */
export function listen(
  connectionString: string,
  channel: string,
  onNotice: (payload: string | undefined) => void,
): () => Promise<void> {
  let client: pg.Client
  let timer: NodeJS.Timeout | undefined
  let stopped = false
  const connect = (): void => {
    const own = new pg.Client({ connectionString, keepAlive: true, connectionTimeoutMillis: 10_000 })
    const retry = (): void => {
      if (stopped || timer || own !== client) return
      void own.end()
      timer = setTimeout(connect, RECONNECT_MS)
    }
    client = own
    timer = undefined
    own.on('error', retry).on('notification', ({ payload }) => onNotice(payload))
    own
      .connect()
      .then(() => own.query(`LISTEN ${pg.escapeIdentifier(channel)}`))
      .then(() => onNotice(undefined), retry)
  }
  connect()
  return async () => {
    stopped = true
    clearTimeout(timer)
    await client.end()
  }
}
