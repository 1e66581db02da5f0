import { spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { type Browser, expect, type Page } from '@playwright/test'
import { parse, stringify } from 'yaml'
import { packageRoot } from '../../apps/cli/bootstrap/workspace.js'
import { addAgent, press } from '../dashboard/scenario.ts'
import { type Api, apiClient } from '../harness/api.ts'
import { cleanEnvironment, type Env, type Instance, type Organization } from '../harness/instance.ts'
import { signIn } from '../harness/sign-in.ts'
import { findBlock, readPage } from './pages.ts'

export const PYTHONS = {
  langchain: process.env.LEASEGATE_TEST_PYTHON_LANGCHAIN,
  openai: process.env.LEASEGATE_TEST_PYTHON_OPENAI,
}

/** The policy that the manual opens with, on which its other examples build. */
export const manualPolicy = (): string => findBlock(readPage('docs/policy.md'), 'internalRecipients:').code

/** The manual's policy with the operations, rules and sections of a fragment. */
export function policyWith(fragment: string): string {
  const [base, added] = [manualPolicy(), fragment].map((source) => parse(source))
  const isReplaced = ({ id }: { id: string }) => added.rules?.some((rule: { id: string }) => rule.id === id)
  const rules = [...base.rules.filter((rule: { id: string }) => !isReplaced(rule)), ...(added.rules ?? [])]
  return stringify({ ...base, ...added, operations: { ...base.operations, ...added.operations }, rules, tests: [] })
}

/** Someone who follows the manual: an empty folder and home, `leasegate` on PATH, and an organization of their own. */
export class Reader {
  readonly instance: Instance
  readonly org: Organization
  readonly api: Api
  readonly home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'leasegate-docs-')))
  readonly folder = join(this.home, 'shop')
  readonly env: Env
  /** What the running or last program has printed so far, on both streams. */
  printed = ''
  readonly #browser: Browser
  readonly #cleanUps = new AsyncDisposableStack()
  #page?: Page

  constructor(instance: Instance, org: Organization, browser: Browser) {
    this.instance = instance
    this.org = org
    this.api = apiClient(instance.url, org.adminKey)
    this.#browser = browser
    this.defer(() => fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 }))
    fs.mkdirSync(this.folder)
    this.write('../.curlrc', 'fail-with-body\nsilent\nshow-error\n')
    this.write('../bin/leasegate', `#!/bin/sh\nexec node '${packageRoot}/apps/cli/bin/leasegate.cjs' "$@"\n`)
    this.env = {
      ...cleanEnvironment(),
      HOME: this.home,
      PATH: [join(this.home, 'bin'), dirname(process.execPath), process.env.PATH].join(':'),
      LEASEGATE_NO_BUILD: '1',
      LEASEGATE_URL: instance.url,
      LEASEGATE_KEY: org.adminKey,
      ADMIN_KEY: org.adminKey,
    }
  }

  defer(cleanUp: () => unknown): void {
    this.#cleanUps.defer(async () => void (await cleanUp()))
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#cleanUps.disposeAsync()
  }

  write(name: string, content: string | Uint8Array): void {
    const path = join(this.folder, name)
    fs.mkdirSync(dirname(path), { recursive: true })
    fs.writeFileSync(path, content, { mode: 0o755 })
  }

  read(name: string): string {
    return fs.readFileSync(join(this.folder, name), 'utf8')
  }

  /** Activates the policy, and makes `support-bot` with every grant. */
  async agent(policy = manualPolicy(), fields: object = {}) {
    await this.api('PUT', '/v1/policy', policy)
    return addAgent(this.api, 'support-bot', fields)
  }

  /** The same, and its key goes in LEASEGATE_KEY. */
  async asAgent(policy?: string, fields?: object) {
    const agent = await this.agent(policy, fields)
    this.env.LEASEGATE_KEY = agent.key
    return agent
  }

  /** The owner's browser. */
  async open(url: string): Promise<Page> {
    if (!this.#page) {
      const page = await this.#browser.newPage({ baseURL: this.instance.url })
      this.defer(() => page.close())
      await signIn(page, this.org.signInUrl)
      this.#page = page
    }
    await this.#page.goto(url)
    return this.#page
  }

  /** Waits for a request, and approves it. */
  async approve(): Promise<void> {
    const pending = async () => (await this.api('GET', '/v1/actions?state=pending')).items
    await expect.poll(pending).toHaveLength(1)
    await press(await this.open(`/o/${this.org.slug}/actions/${(await pending())[0].id}`), 'Approve')
  }

  /** What the gate has on record, oldest first, as `OPERATION STATE`. */
  async actions(): Promise<string[]> {
    const { items } = await this.api('GET', '/v1/actions')
    return items.map(({ operation, state }: Record<string, string>) => `${operation} ${state}`).reverse()
  }

  /** Returns what the program printed on stdout, and fails unless it ends with `status`. */
  async run(program: string, args: string[], status = 0): Promise<string> {
    const child = spawn(program, args, {
      cwd: this.folder,
      env: this.env,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    })
    // An example that fails may leave its program, or one that it started, waiting for a person.
    if (!this.#cleanUps.disposed) this.defer(() => child.pid && child.exitCode === null && process.kill(-child.pid))
    let stdout = ''
    this.printed = ''
    child.stdout.on('data', (chunk) => (stdout += chunk))
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (this.printed += chunk))
    const [code] = await once(child, 'close')
    if (code !== status) throw new Error(`${program} ended with ${code}, not ${status}:\n${this.printed}`)
    return stdout
  }

  sh(code: string, status = 0): Promise<string> {
    return this.run('bash', ['-euo', 'pipefail', '-c', code], status)
  }

  /** Runs a module, with the names in `given.ts` defined. The frameworks are those that the SDK is tested with. */
  ts(...parts: string[]): Promise<string> {
    for (const [folder, owner] of [
      [this.home, 'e2e'],
      [this.folder, 'packages/clients/sdk'],
    ] as const) {
      const link = join(folder, 'node_modules')
      if (!fs.existsSync(link)) fs.symlinkSync(join(packageRoot, owner, 'node_modules'), link)
    }
    this.write('example.mts', parts.join('\n'))
    return this.run(process.execPath, ['--import', join(import.meta.dirname, 'given.ts'), 'example.mts'])
  }

  python(environment: keyof typeof PYTHONS, ...parts: string[]): Promise<string> {
    this.env.PYTHONPATH = join(packageRoot, 'packages/clients/sdk-python/src')
    this.write('example.py', parts.join('\n'))
    return this.run(PYTHONS[environment] ?? 'python3', ['-B', 'example.py'])
  }
}
