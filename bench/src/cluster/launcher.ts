// Stands in for `leasegate up` in the browser tests, on the same home. SIGUSR2 flushes Redis, and SIGHUP restarts each
// server in turn. Redis is also flushed now and then, so that every spec may meet that.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { type Identity, identify } from '../../../apps/cli/bootstrap/processes.js'
import { prepareDatabase, startDatabase } from '../../../apps/cli/src/launcher/parts.ts'
import { loadSecret } from '../../../apps/cli/src/launcher/secret.ts'
import * as home from '../../../apps/cli/src/launcher/settings.ts'
import { endOrphans, Supervisor } from '../../../apps/cli/src/launcher/supervisor.ts'
import { installation } from '../server.ts'
import { startFleet } from './fleet.ts'

const FLUSH_EVERY_MS = 30_000

async function serve(): Promise<void> {
  const settings = home.givenSettings()
  const { port, publicUrl } = home.addressOf(settings)
  home.createHome()
  await endOrphans()
  const supervisor = new Supervisor()
  await using _database = { [Symbol.asyncDispose]: () => supervisor.stop() }
  const secret = loadSecret()
  const databaseUrl = await startDatabase(supervisor)
  const env = home.serverEnvironment(installation.root, {
    ...settings,
    PUBLIC_URL: publicUrl,
    DATABASE_URL: databaseUrl,
    LEASEGATE_SECRET: secret,
  })
  const { setupUrl = '' } = await prepareDatabase(installation, env)
  home.writeLastStart({ launcher: identify(process.pid) as Identity, installation, settings, databaseUrl })

  await using fleet = await startFleet(port, env)
  process.on('SIGUSR2', () => fleet.flushRedis().then(() => console.log('Redis is flushed')))
  process.on('SIGHUP', () => fleet.roll().then(() => console.log('Every server is restarted')))
  using _flushes = setInterval(fleet.flushRedis, FLUSH_EVERY_MS)
  console.log(`The cluster is ready at ${publicUrl}. Ctrl-C stops everything.\n${setupUrl}`)
  if (process.argv.includes('--demo')) {
    const cli = join(installation.root, 'apps/cli/bin/leasegate.cjs')
    spawn(process.execPath, [cli, 'demo'], { env: { ...process.env, LEASEGATE_URL: fleet.url }, stdio: 'inherit' })
  }
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
}

await serve()
process.exit()
