import { hash } from 'node:crypto'
import { generateRequestDetails } from 'web-push'
import { byStatus, post, type Verdict } from './post.ts'
import type { Destinations, Envelope, Transport } from './types.ts'

const KEEP_SECONDS = 24 * 3600
/** With the title and the link, this stays under 3,070 bytes: Firefox for Android takes less than the RFC's 4,096. */
const MAX_BODY = 400

/** A phone that comes back online is not shown a request that has expired. Microsoft's service refuses a zero. */
function keepSeconds({ approval, sentAt }: Envelope): number {
  if (!approval) return KEEP_SECONDS
  return Math.min(KEEP_SECONDS, Math.max(1, Math.ceil((Date.parse(approval.expiresAt) - +sentAt) / 1000)))
}

/** Microsoft's service throttles with 406. */
const judge = (answer: Response): Verdict => ({ result: answer.status === 406 ? 'later' : byStatus(answer) })

/** Web Push (RFC 8030), encrypted for the browser (RFC 8291), with VAPID (RFC 8292). */
export const push: Transport<Destinations['push']> = {
  // The push service replaces a waiting message with the same topic, and the browser a notification with the same tag.
  repeatable: true,
  send({ url, keys, vapid, contact }, envelope, { outbound }) {
    const { id, title, facts, approval } = envelope
    const summary = facts.map((fact) => fact.join(': ')).join('\n')
    const payload = JSON.stringify({
      title,
      body: summary.slice(0, MAX_BODY).toWellFormed(),
      url: envelope.url,
      tag: id,
    })
    const { headers, body } = generateRequestDetails({ endpoint: url, keys }, payload, {
      vapidDetails: { subject: contact, ...vapid },
      TTL: keepSeconds(envelope),
      urgency: approval ? 'high' : 'normal',
      topic: hash('sha256', id).slice(0, 32),
    })
    return post(outbound, url, { headers, body: body as Uint8Array<ArrayBuffer> }, judge)
  },
}
