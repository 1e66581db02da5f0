import { type Outbound, OutboundError } from '@leasegate/outbound'
import type { Sent } from './types.ts'

/** Posts, and says what became of it. The answer's body is never read: it is not ours to store or show. */
export async function post(
  outbound: Outbound,
  url: string,
  init: Pick<RequestInit, 'headers' | 'body'>,
  onFailure: (status: number) => Sent['result'],
): Promise<Sent> {
  try {
    const { status, ok, headers, body } = await outbound.fetch(url, { ...init, method: 'POST', redirects: 'return' })
    await body?.cancel()
    const retryAfterMs = Number(headers.get('retry-after')) * 1000 || undefined
    return { result: ok ? 'delivered' : onFailure(status), detail: `Answered ${status}`, retryAfterMs }
  } catch (error) {
    if (!(error instanceof OutboundError)) throw error
    if (error.maybeSent) return { result: 'uncertain', detail: error.message }
    return { result: error.code === 'ADDRESS_DENIED' ? 'refused' : 'later', detail: error.message }
  }
}

/** For services whose status codes can be trusted: a 4xx did nothing, and a 5xx may have. */
export function byStatus(status: number): Sent['result'] {
  if (status === 404 || status === 410) return 'gone'
  if (status === 429) return 'later'
  return status >= 500 ? 'uncertain' : 'refused'
}
