import { hash } from 'node:crypto'
import { generateRequestDetails } from 'web-push'
import { byStatus, post } from './post.ts'
import type { Destinations, Transport } from './types.ts'

const KEEP_SECONDS = 24 * 3600
/** With the title and the link, this stays under the 4,096 bytes that a push service must accept. */
const MAX_BODY = 400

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
      TTL: KEEP_SECONDS,
      urgency: approval ? 'high' : 'normal',
      topic: hash('sha256', id).slice(0, 32),
    })
    return post(outbound, url, { headers, body: body as Uint8Array<ArrayBuffer> }, byStatus)
  },
}
