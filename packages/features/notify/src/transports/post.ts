import { type Outbound, OutboundError } from '@leasegate/outbound'
import type { Sent } from './types.ts'

export type Verdict = Pick<Sent, 'result'> & { because?: string | undefined }

/** What Standard Webhooks asks a sender to slow down for, and 503. */
const OVERLOADED = [429, 502, 503, 504]

/** `Retry-After` is a number of seconds or a date. */
function requestedPauseMs({ ok, status, headers }: Response): number | undefined {
  const value = headers.get('retry-after')
  if (ok || (!value && !OVERLOADED.includes(status))) return undefined
  return Number(value) * 1000 || Date.parse(value ?? '') - Date.now() || 0
}

/** Posts, and says what became of it. The answer's body is not ours to store or show. */
export async function post(
  outbound: Outbound,
  url: string,
  init: Pick<RequestInit, 'headers' | 'body'>,
  judge: (answer: Response) => Verdict | Promise<Verdict>,
): Promise<Sent> {
  try {
    const answer = await outbound.fetch(url, { ...init, method: 'POST', redirects: 'return' })
    const { result, because } = await judge(answer)
    // The status stands, whatever became of a body that nobody needs.
    if (!answer.bodyUsed) await answer.body?.cancel().catch(() => {})
    const detail = `Answered ${answer.status}${because ? `: ${because}` : ''}`
    return { result, detail, pauseMs: requestedPauseMs(answer) }
  } catch (error) {
    if (!(error instanceof OutboundError)) throw error
    if (error.maybeSent) return { result: 'uncertain', detail: error.message }
    return { result: error.code === 'ADDRESS_DENIED' ? 'refused' : 'later', detail: error.message }
  }
}

/** For services whose status codes can be trusted: a 4xx did nothing, and a 5xx may have. */
export function byStatus({ ok, status }: Response): Sent['result'] {
  if (ok) return 'delivered'
  if (status === 404 || status === 410) return 'gone'
  if (status === 408 || status === 429) return 'later'
  return status >= 500 ? 'uncertain' : 'refused'
}
