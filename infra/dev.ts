// `npm run dev`: the whole product from source, on data of its own. Each server reloads when its code changes.
import { once } from 'node:events'
import { globSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { pipeline } from 'node:stream'
import { report } from '../apps/cli/bootstrap/output.js'
import { type Identity, identify } from '../apps/cli/bootstrap/processes.js'
import { run } from '../apps/cli/bootstrap/run.js'
import { prepare, packageRoot as root } from '../apps/cli/bootstrap/workspace.js'
import { probePort, startChild } from '../apps/cli/src/launcher/child.ts'
import { prepareDatabase, startDatabase } from '../apps/cli/src/launcher/parts.ts'
import { loadSecret } from '../apps/cli/src/launcher/secret.ts'
import * as home from '../apps/cli/src/launcher/settings.ts'
import { Supervisor } from '../apps/cli/src/launcher/supervisor.ts'

/** The gate forwards no WebSocket, so Next's reloading socket goes round it. All else takes the way it does in production. */
function listen({ host, port }: home.Address, gatePort: number, webPort: number): void {
  createServer((client) =>
    client
      .on('error', () => {})
      .once('data', (head) => {
        const server = connect(/^upgrade: websocket/im.test(`${head}`) ? webPort : gatePort, '127.0.0.1')
        server.write(head)
        pipeline(client, server, client, () => {})
      }),
  ).listen(port, host)
}

async function start(supervisor: Supervisor): Promise<void> {
  const settings = home.givenSettings()
  const address = home.addressOf(settings)
  await home.checkAddressIsFree(address)
  home.createHome()
  await prepare('cli')
  // Migrations and `leasegate admin` run from the admin app's bundle.
  for (const script of ['generate', 'build:servers']) await run('pnpm', ['run', script], { cwd: root })

  const installation = { root, node: process.execPath }
  const databaseUrl = settings.DATABASE_URL ?? (await startDatabase(supervisor))
  const [gatePort, webPort] = await Promise.all([probePort(), probePort()])
  const env = home.serverEnvironment(root, {
    LEASEGATE_LOG_LEVEL: 'warn',
    ...settings,
    HOST: '127.0.0.1',
    PORT: `${gatePort}`,
    PUBLIC_URL: address.publicUrl,
    DATABASE_URL: databaseUrl,
    WEB_URL: `http://127.0.0.1:${webPort}`,
    LEASEGATE_SECRET: loadSecret(),
  })
  const { setupUrl } = await prepareDatabase(installation, env)
  home.writeLastStart({ launcher: identify(process.pid) as Identity, installation, settings, databaseUrl })

  // Plain `--watch` also follows node_modules, whose files change whenever pnpm links them into another project.
  const watched = ['src', ...globSync(`${root}/packages/{*,*/*}/src`)].map((folder) => `--watch-path=${folder}`)
  const fromSource = [...watched, '--watch-preserve-output', 'src/main.ts']
  const next = ['node_modules/next/dist/bin/next', 'dev', '--hostname', '127.0.0.1', '--port', `${webPort}`]
  for (const [app, args] of Object.entries({ worker: fromSource, web: next, gate: fromSource })) {
    const options = { cwd: join(root, 'apps', app), env: { ...env, NODE_ENV: 'development' } }
    await supervisor.add(app, (adopt) =>
      adopt(startChild(process.execPath, args, { ...options, stdio: ['ignore', 'inherit', 'inherit'] })),
    )
  }
  supervisor.keepAlive()
  listen(address, gatePort, webPort)
  console.log(`\nOpen ${setupUrl ?? address.publicUrl}, not the address that Next prints. Ctrl-C stops everything.\n`)
}

process.env.LEASEGATE_HOME = join(root, '.cache/dev')
const supervisor = new Supervisor()
const stopped = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)))
try {
  await Promise.race([start(supervisor).then(() => stopped), stopped])
} catch (error) {
  report(error)
  process.exitCode = 1
}
await supervisor.stop()
process.exit()
