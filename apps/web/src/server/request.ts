import type { Config } from '@leasegate/config'
import { MAX_BODY_BYTES, Problem } from '@leasegate/contract'
import type { Client } from '@leasegate/identity'
import { parseCookie } from 'cookie'

/** Browsers share cookies between ports, so the name tells two servers on one host apart. */
export function cookieName({ PUBLIC_URL }: Config, purpose: string): string {
  const { protocol, port } = new URL(PUBLIC_URL)
  return `${protocol === 'https:' ? '__Host-' : ''}leasegate${port}.${purpose}`
}

export function sessionToken(config: Config, headers: Headers): string | undefined {
  return parseCookie(headers.get('cookie') ?? '')[cookieName(config, 'session')]
}

/** The last forwarded address is the one that the gate or the ingress wrote. Any before it are the caller's word. */
export function clientOf(headers: Headers): Client {
  return {
    address: headers.get('x-forwarded-for')?.split(',').at(-1)?.trim().slice(0, 64) ?? 'unknown',
    userAgent: headers.get('user-agent')?.slice(0, 300) ?? '',
  }
}

/** Refuses what another site made a browser send. SameSite cookies alone would trust sibling hosts and other ports. */
export function requireSameOrigin({ PUBLIC_URL }: Config, { headers }: Request): void {
  const site = headers.get('sec-fetch-site')
  const ours = site ? site === 'same-origin' || site === 'none' : (headers.get('origin') ?? PUBLIC_URL) === PUBLIC_URL
  if (!ours) throw new Problem('FORBIDDEN', `The request did not come from ${PUBLIC_URL}.`)
}

/** The same request at its public address, with its body read and bounded. */
export async function publicRequest(
  { PUBLIC_URL }: Config,
  request: Request,
  signal = request.signal,
): Promise<Request> {
  const chunks: Uint8Array[] = []
  let bytes = 0
  for await (const chunk of request.body ?? []) {
    bytes += chunk.byteLength
    if (bytes > MAX_BODY_BYTES) throw new Problem('BODY_TOO_LARGE', `A request is at most ${MAX_BODY_BYTES} bytes.`)
    chunks.push(chunk)
  }
  const { pathname, search } = new URL(request.url)
  const { method, headers } = request
  return new Request(PUBLIC_URL + pathname + search, {
    method,
    headers,
    signal,
    body: bytes ? Buffer.concat(chunks) : null,
  })
}
