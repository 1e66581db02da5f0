import { defineConfig } from 'prisma/config'

// `generate` never runs the native schema engine, but downloads it unless this names a file. Never use `prisma migrate`
// with it: `pnpm run db:new` and `db:check` do that work.
process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath

export default defineConfig({ schema: '../../../prisma/schema' })
