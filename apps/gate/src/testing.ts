import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { readConfig } from '@leasegate/config'
import { startTestLedger, type TestLedger } from '@leasegate/ledger/testing'
import { createApp } from './app.ts'
import { openServices } from './services.ts'

export interface TestResponse {
  readonly status: number
  readonly headers: Headers
  // biome-ignore lint/suspicious/noExplicitAny: tests assert on whatever came back
  readonly body: any
}

export interface RunningGate {
  readonly url: string
  /** Sends JSON, or a string as it is. */
  call(token: string | undefined, method: string, path: string, body?: unknown): Promise<TestResponse>
  /** Shuts the gate down. `start` brings a new one up on the same port, with nothing cached. */
  stop(): Promise<void>
  start(): Promise<void>
}

export interface TestGate extends TestLedger, RunningGate {
  /** Another gate on the same database, with these settings changed. */
  addGate(env?: Record<string, string>): Promise<RunningGate>
}

export interface TestGateOptions {
  readonly clock?: () => number
  /** Settings, as in the environment. */
  readonly env?: Record<string, string>
}

export async function callApi(
  url: string,
  ...[token, method, path, body]: Parameters<RunningGate['call']>
): Promise<TestResponse> {
  const response = await fetch(url + path, {
    method,
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body !== undefined && { 'content-type': 'application/json' }),
    },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  })
  const { status, headers } = response
  return {
    status,
    headers,
    body: /\bjson\b/.test(headers.get('content-type') ?? '') ? await response.json() : await response.text(),
  }
}

async function runGate(test: TestLedger, { clock, env }: TestGateOptions): Promise<RunningGate> {
  const config = readConfig({
    DATABASE_URL: test.database.url,
    LEASEGATE_SECRET: test.secret,
    LEASEGATE_LOG_LEVEL: 'warn',
    ...env,
  })
  let port = 0
  let stop: (() => Promise<void>) | undefined
  const start = async (): Promise<void> => {
    const services = openServices(config, clock)
    const app = createApp(services)
    await app.listen({ port, host: '127.0.0.1' })
    port = (app.server.address() as AddressInfo).port
    stop = async () => {
      stop = undefined
      await app.close()
      await services.close()
      // A client in this process needs a turn to see that its connections have closed.
      await sleep(10)
    }
  }
  await start()
  const url = `http://127.0.0.1:${port}`
  return { url, start, stop: async () => stop?.(), call: (...request) => callApi(url, ...request) }
}

/** A real gate in this process, on a new database. Its `ledger` is a separate one, as the web app's would be. */
export async function startTestGate(options: TestGateOptions = {}): Promise<TestGate> {
  const test = await startTestLedger(options)
  const gates: RunningGate[] = []
  const addGate: TestGate['addGate'] = async (env) => {
    const gate = await runGate(test, { ...options, env: { ...options.env, ...env } })
    gates.push(gate)
    return gate
  }
  const close = async (): Promise<void> => {
    await Promise.all(gates.map((gate) => gate.stop()))
    await test.close()
  }
  return { ...test, ...(await addGate()), addGate, close }
}
