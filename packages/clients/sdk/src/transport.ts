import http from 'node:http'
import https from 'node:https'
import { setTimeout as sleep } from 'node:timers/promises'
import { RequestError, UnreachableError } from './errors.ts'

export interface ConnectionOptions {
  /** Default: `LEASEGATE_URL`, else `http://localhost:4700`. */
  url?: string
  /** How long to keep retrying a lost response, a 429 or a 5xx. Default: 30 seconds. */
  retryMs?: number
  /** How long one try may take. Default: 10 seconds. */
  timeoutMs?: number
  /** For a proxy, a private certificate authority or a client certificate. */
  httpAgent?: http.Agent
}

export interface SendOptions {
  credential?: string
  /** JSON text. Its presence makes the request a POST. */
  body?: string
  method?: 'PUT'
  signal?: AbortSignal
  retryMs?: number
  timeoutMs?: number
  /** How long the gate may hold a long poll, on top of the time-out. */
  holdMs?: number
}

interface Reply {
  status: number
  retryAfterMs: number
  text: string
}

export interface Problem {
  code?: string
  title?: string
  detail?: string
  retryable?: boolean
}

export function requestError(status: number, problem: Problem): RequestError {
  const message = problem.detail ?? problem.title ?? `HTTP ${status}. Is this the address of Leasegate?`
  return new RequestError(status, problem.code ?? 'UNEXPECTED_RESPONSE', message)
}

/** JSON over HTTP. Every request is retried, so every request must be safe to repeat. Redirects are not followed. */
export class Transport {
  readonly url: string
  readonly #options: ConnectionOptions

  constructor(options: ConnectionOptions) {
    const url = options.url ?? (process.env.LEASEGATE_URL || 'http://localhost:4700')
    if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
      throw new TypeError(`Leasegate's address must start with http:// or https://, but it is "${url}".`)
    }
    this.url = url.replace(/\/$/, '')
    this.#options = options
  }

  async send<Body>(path: string, options: SendOptions): Promise<Body> {
    const giveUpAt = performance.now() + (options.retryMs ?? this.#options.retryMs ?? 30_000)
    for (let backoffMs = 50; ; backoffMs = Math.min(backoffMs * 2, 2000)) {
      let pauseMs = backoffMs * (0.5 + Math.random() / 2)
      try {
        const { status, retryAfterMs, text } = await this.#once(path, options)
        const body = parseObject(text)
        if (status < 300 && (body || status === 204)) return body as Body
        const problem: Problem = body ?? {}
        if (status < 500 && status !== 429) throw requestError(status, problem)
        pauseMs += retryAfterMs
        throw new Error(`HTTP ${status}${problem.detail ? `: ${problem.detail}` : ''}`)
      } catch (error) {
        options.signal?.throwIfAborted()
        if (error instanceof RequestError) throw error
        if (performance.now() + pauseMs > giveUpAt) throw new UnreachableError(this.url, error as Error)
      }
      await pause(pauseMs, options.signal)
    }
  }

  #once(path: string, options: SendOptions): Promise<Reply> {
    const { credential, body, signal, holdMs = 0, timeoutMs } = options
    const headers: http.OutgoingHttpHeaders = {}
    if (credential) headers.authorization = `Bearer ${credential}`
    if (body) headers['content-type'] = 'application/json'
    const method = options.method ?? (body === undefined ? 'GET' : 'POST')
    const limitMs = holdMs + (timeoutMs ?? this.#options.timeoutMs ?? 10_000)
    const client = this.url.startsWith('https:') ? https : http

    return new Promise((resolve, reject) => {
      const request = client.request(this.url + path, { method, headers, signal, agent: this.#options.httpAgent })
      const timer = setTimeout(() => request.destroy(new Error(`no answer within ${limitMs} ms`)), limitMs)
      request.on('close', () => clearTimeout(timer)).on('error', reject)
      request.on('response', (response) => {
        const retryAfterMs = Number(response.headers['retry-after']) * 1000 || 0
        let text = ''
        response.setEncoding('utf8').on('error', reject)
        response.on('data', (chunk: string) => {
          text += chunk
        })
        response.on('end', () => resolve({ status: response.statusCode ?? 0, retryAfterMs, text }))
      })
      request.end(body)
    })
  }
}

/** Sleeps, and rejects with the signal's own reason. */
export function pause(ms: number, signal?: AbortSignal, holdsProcess = true): Promise<void> {
  return sleep(Math.max(0, ms), undefined, { signal, ref: holdsProcess }).catch(() => signal?.throwIfAborted())
}

/** The given key or `LEASEGATE_KEY`, checked early: a bad header value would otherwise look like an outage. */
export function credentialFrom(key: string | undefined = process.env.LEASEGATE_KEY): string {
  const credential = key?.trim()
  if (!credential) throw new TypeError('Leasegate needs a key: set LEASEGATE_KEY, or pass `key`.')
  if (!/^lg_[!-~]+$/.test(credential)) throw new TypeError('That is not a Leasegate key or token: they start with lg_.')
  return credential
}

export function parseObject(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return typeof value === 'object' && value !== null ? value : undefined
  } catch {
    return undefined
  }
}
