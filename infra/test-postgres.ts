import { startScratchPostgres } from '../apps/cli/src/postgres/index.ts'

/** Vitest's global set-up for the `db` project: one throwaway server for the run. */
export default async function setup(): Promise<() => Promise<void>> {
  const postgres = await startScratchPostgres({ fsync: 'off', shared_buffers: '128MB' })
  process.env.TEST_DATABASE_URL = postgres.url
  process.env.TEST_SUPERUSER_URL = postgres.superuserUrl
  return postgres.remove
}
