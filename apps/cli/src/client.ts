/** A failure that the user can act on. It is printed as one line. */
export class CommandError extends Error {
  readonly exitCode: number

  constructor(message: string, exitCode = 1) {
    super(message)
    this.exitCode = exitCode
  }
}

/** An RFC 9457 answer. */
export interface Problem {
  readonly code?: string
  readonly title?: string
  readonly detail?: string
  readonly [member: string]: unknown
}

export class ApiError extends CommandError {
  readonly status: number
  readonly problem: Problem

  constructor(response: Response, problem: Problem) {
    const cause = problem.detail ?? problem.title ?? `${response.url} answered ${response.status}`
    super(`${cause.replace(/\s*\n\s*/g, ' ')}${problem.code ? ` (${problem.code})` : ''}`)
    this.status = response.status
    this.problem = problem
  }
}

export interface RequestOptions {
  /** Sent as JSON. */
  readonly json?: unknown
  /** Sent as it is; give its type in `headers`. */
  readonly body?: RequestInit['body']
  readonly headers?: Record<string, string>
  readonly signal?: AbortSignal
  /** In place of LEASEGATE_URL. */
  readonly url?: string
  /** In place of LEASEGATE_KEY; `false` for a route that takes no key. */
  readonly key?: string | false
}

export const DEFAULT_URL = 'http://localhost:4700'

export const serverUrl = (): string => process.env.LEASEGATE_URL?.trim() || DEFAULT_URL

/** Calls the server. Anything but a 2xx answer is thrown. */
export async function request(method: string, path: string, options: RequestOptions = {}): Promise<Response> {
  const { json, signal, url = serverUrl(), key = process.env.LEASEGATE_KEY?.trim() } = options
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new CommandError(`LEASEGATE_URL must be an address such as http://localhost:4700, not "${url}".`)
  }
  if (key !== false && !key) throw new CommandError('Set LEASEGATE_KEY to a key from the dashboard.')
  // Left to fetch, this error would print the key.
  if (key && /[^!-~]/.test(key)) throw new CommandError('LEASEGATE_KEY holds a character that no key has.')

  const response = await fetch(url.replace(/\/+$/, '') + path, {
    method,
    signal,
    redirect: 'manual',
    body: json === undefined ? options.body : JSON.stringify(json),
    headers: {
      ...(key && { authorization: `Bearer ${key}` }),
      ...(json !== undefined && { 'content-type': 'application/json' }),
      ...options.headers,
    },
  }).catch((error: Error & { cause?: NodeJS.ErrnoException }) => {
    const cause = error.cause?.code ?? error.cause?.message ?? error.message
    throw new CommandError(`Cannot reach Leasegate at ${url} (${cause}). Start it, or set LEASEGATE_URL.`)
  })
  if (response.ok) return response
  throw new ApiError(response, ((await response.json().catch(() => null)) ?? {}) as Problem)
}

/** Calls the server and reads its JSON answer. */
export const api = async <T>(method: string, path: string, options?: RequestOptions): Promise<T> =>
  (await request(method, path, options)).json() as Promise<T>

/** `command.option(...jsonOption)` */
export const jsonOption = ['--json', 'print JSON'] as const

/** Prints a result on stdout: as JSON with `--json`, otherwise in words. */
export function print<T>(options: { json?: boolean }, value: T, inWords: (value: T) => string): void {
  process.stdout.write(`${options.json ? JSON.stringify(value, null, 2) : inWords(value)}\n`)
}
