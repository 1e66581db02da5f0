import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { isIPv6 } from 'node:net'
import { join } from 'node:path'
import { homePath } from '../../bootstrap/home.js'
import type { Identity } from '../../bootstrap/processes.js'
import { probePort } from './child.ts'

export type Settings = Readonly<Record<string, string>>

/** What `leasegate up` leaves for `leasegate admin`. */
export interface LastStart {
  readonly launcher: Identity
  readonly installation: Installation
  /** As the user gave them, without LEASEGATE_SECRET: who sets it wants it off the disk. */
  readonly settings: Settings
  /** The managed Postgres's address changes with each start. */
  readonly databaseUrl: string
}

export interface Installation {
  readonly root: string
  readonly node: string
}

const SETTING = /^(PORT|HOST|PUBLIC_URL|DATABASE_URL|REDIS_URL|SMTP_URL|LEASEGATE_.+)$/
const NOT_A_SERVER_SETTING = /^LEASEGATE_(SECRET|KEY|URL|HOME|NODE|POSTGRES_BIN|NO_BUILD)$/

export const inHome = (...names: string[]): string => join(homePath(), ...names)

export function createHome(): void {
  try {
    mkdirSync(inHome('run'), { recursive: true, mode: 0o700 })
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    throw new Error(`Cannot keep data in ${homePath()} (${code}). Set LEASEGATE_HOME to a folder you can write to.`)
  }
}

export const readPrivate = (name: string): string | undefined =>
  existsSync(inHome(name)) ? readFileSync(inHome(name), 'utf8') : undefined

/** Whole or not at all, and for this user only. */
export function writePrivate(name: string, text: string): void {
  writeFileSync(inHome(`${name}.new`), text, { mode: 0o600, flush: true })
  renameSync(inHome(`${name}.new`), inHome(name))
}

export const readLastStart = (): LastStart | undefined =>
  JSON.parse(readPrivate('run/start.json') ?? 'null') ?? undefined

export const writeLastStart = (start: LastStart): void => writePrivate('run/start.json', JSON.stringify(start))

/** An empty value counts as not set. */
export const givenSettings = (): Settings =>
  Object.fromEntries(
    Object.entries(process.env).filter(
      ([name, value]) => value && SETTING.test(name) && !NOT_A_SERVER_SETTING.test(name),
    ) as [string, string][],
  )

/** The environment of every server process. They check the settings that the launcher only passes on. */
export function serverEnvironment(root: string, settings: Settings): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !SETTING.test(name))
  return {
    ...Object.fromEntries(inherited),
    ...settings,
    LEASEGATE_HOME: homePath(),
    LEASEGATE_MIGRATIONS: join(root, 'prisma/migrations'),
    NODE_ENV: 'production',
    NODE_COMPILE_CACHE: inHome('run/compiled'),
    NEXT_TELEMETRY_DISABLED: '1',
  }
}

export interface Address {
  readonly host: string
  readonly port: number
  readonly publicUrl: string
  /** Where this machine reaches the gate. */
  readonly localUrl: string
}

export function addressOf({ HOST: host = '127.0.0.1', PORT = '4700', PUBLIC_URL }: Settings): Address {
  const port = Number(PORT)
  if (!/^\d+$/.test(PORT) || port < 1 || port > 65535) {
    throw new Error(`PORT must be a number from 1 to 65535, not ${JSON.stringify(PORT)}.`)
  }
  const local = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host
  const localUrl = `http://${isIPv6(local) ? `[${local}]` : local}:${port}`
  return {
    host,
    port,
    localUrl,
    publicUrl: PUBLIC_URL?.replace(/\/+$/, '') ?? localUrl.replace('//127.0.0.1:', '//localhost:'),
  }
}

export async function checkAddressIsFree({ host, port }: Address): Promise<void> {
  await probePort(port, host).catch(({ code }: NodeJS.ErrnoException) => {
    if (code === 'EADDRINUSE') throw new Error(`Port ${port} is taken. Stop what uses it, or set PORT to another.`)
    if (code === 'EACCES') throw new Error(`This user may not listen on port ${port}. Set PORT to 1024 or more.`)
    throw new Error(`HOST must be an address of this machine, not ${JSON.stringify(host)} (${code}).`)
  })
}
