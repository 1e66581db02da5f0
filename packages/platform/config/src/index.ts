import { z } from 'zod'

const url = (protocol: RegExp, example: string): z.ZodURL =>
  z.url({ protocol, error: `must be a URL such as ${example}` })
const port = 'must be a number from 1 to 65535'
const secret = z.string().min(32, 'must be at least 32 random characters')

/** Every setting of the gate, the web app and the worker. */
const Environment = z.object({
  PORT: z.coerce.number(port).int(port).min(1, port).max(65_535, port).default(4700),
  HOST: z.string().default('127.0.0.1'),
  PUBLIC_URL: url(/^https?$/, 'https://leasegate.example.com')
    .transform((value) => new URL(value).origin)
    .optional(),
  WEB_URL: url(/^https?$/, 'http://127.0.0.1:3000').optional(),
  DATABASE_URL: url(/^postgres(ql)?$/, 'postgres://user:password@host/database'),
  REDIS_URL: url(/^rediss?$/, 'redis://host:6379').optional(),
  SMTP_URL: url(/^smtps?$/, 'smtps://user:password@host').optional(),
  LEASEGATE_SECRET: z
    .string('must be set')
    .transform((list) => list.split(',') as [string, ...string[]])
    .pipe(z.tuple([secret], secret)),
  LEASEGATE_MIGRATIONS: z.string().optional(),
  LEASEGATE_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  LEASEGATE_TRUSTED_PROXIES: z.string().optional(),
})

export type Config = z.output<typeof Environment> & { PUBLIC_URL: string }

export class ConfigError extends Error {}

/** Reads the settings. An empty value counts as unset; a bad one throws a one-line explanation. */
export function readConfig(env: Readonly<Record<string, string | undefined>> = process.env): Config {
  const parsed = Environment.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)))
  if (!parsed.success) {
    throw new ConfigError(parsed.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}`).join('; '))
  }
  return { ...parsed.data, PUBLIC_URL: parsed.data.PUBLIC_URL ?? `http://localhost:${parsed.data.PORT}` }
}
