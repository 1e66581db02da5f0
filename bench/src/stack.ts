import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Cluster, freePort, startScratchPostgres } from '@leasegate/cli/postgres'
import { Database } from '@leasegate/db'
import { migrate } from '@leasegate/db/migrate'
import { callApi, type RunningGate } from '@leasegate/gate/testing'
import { Keyring, randomToken } from '@leasegate/keyring'
import { Ledger } from '@leasegate/ledger'
import { createTestOrg, type TestOrg } from '@leasegate/ledger/testing'
import type { Child } from '../../apps/cli/src/launcher/child.ts'
import { startServer } from '../../apps/cli/src/launcher/parts.ts'
import { untilAnswers } from './programs.ts'

const installation = { root: join(import.meta.dirname, '../..'), node: process.execPath }

/** A built gate or worker, run as the launcher runs it. */
export class Server {
  readonly url: string
  child: Child | undefined
  readonly #app: 'gate' | 'worker'
  readonly #env: NodeJS.ProcessEnv

  constructor(app: 'gate' | 'worker', port: number, env: NodeJS.ProcessEnv) {
    this.url = `http://127.0.0.1:${port}`
    this.#app = app
    this.#env = { ...env, PORT: `${port}` }
  }

  async start(): Promise<void> {
    this.child = startServer(installation, this.#app, this.#env)
    if (this.#app === 'gate') await untilAnswers(this.child, `${this.url}/healthz`)
  }

  async kill(): Promise<void> {
    await this.child?.stop('SIGKILL')
  }

  readonly call: RunningGate['call'] = (...request) => callApi(this.url, ...request)

  /** Resident memory in MB: now, or at its highest so far. */
  memory(measure: 'VmRSS' | 'VmHWM' = 'VmRSS'): number {
    const status = readFileSync(`/proc/${this.child?.process.pid}/status`, 'utf8')
    return (Number(new RegExp(`${measure}:\\s+(\\d+)`).exec(status)?.[1]) * 1024) / 1e6
  }
}

export interface Stack extends AsyncDisposable {
  readonly postgres: Cluster
  readonly gates: readonly [Server, ...Server[]]
  readonly worker: Server
  readonly database: Database
  readonly keyring: Keyring
  /** In this process, as the web app's would be in its own. */
  readonly ledger: Ledger
  createOrg(): Promise<TestOrg>
}

/** Postgres with fsync on, gates and a worker, all on loopback and gone when disposed of. */
export async function startStack({
  gates: count = 1,
  env = {},
}: {
  gates?: number
  env?: NodeJS.ProcessEnv
} = {}): Promise<Stack> {
  await using cleanUp = new AsyncDisposableStack()
  const postgres = cleanUp.adopt(await startScratchPostgres(), (started) => started.remove())
  await migrate(postgres.url)
  const secret = randomToken()
  const settings = {
    PATH: process.env.PATH,
    DATABASE_URL: postgres.url,
    LEASEGATE_SECRET: secret,
    LEASEGATE_LOG_LEVEL: 'warn',
    ...env,
  }
  const start = async (app: 'gate' | 'worker'): Promise<Server> => {
    const server = cleanUp.adopt(new Server(app, await freePort(), settings), (started) => started.kill())
    await server.start()
    return server
  }
  const worker = await start('worker')
  const gates: [Server, ...Server[]] = [await start('gate')]
  while (gates.length < count) gates.push(await start('gate'))
  const database = cleanUp.adopt(new Database(postgres.url), (opened) => opened.close())
  const keyring = new Keyring([secret])
  const ledger = new Ledger({ database, keyring, publicUrl: gates[0].url })
  cleanUp.defer(() => ledger.close())
  const owned = cleanUp.move()
  return {
    ...{ postgres, gates, worker, database, keyring, ledger },
    createOrg: () => createTestOrg(ledger, database),
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  }
}
