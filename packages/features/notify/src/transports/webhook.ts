import { signWebhook } from '../webhook-signature.ts'
import { post, type Verdict } from './post.ts'
import type { Destinations, Transport } from './types.ts'

function judge({ ok, status }: Response): Verdict {
  if (ok) return { result: 'delivered' }
  return { result: status === 410 ? 'gone' : 'later', because: status < 400 ? 'redirects are not followed' : undefined }
}

/** Standard Webhooks 1.0. */
export const webhook: Transport<Destinations['webhook']> = {
  repeatable: true,
  send({ url, secret, previous }, envelope, { outbound }) {
    const { id, topic, createdAt, org, title, data } = envelope
    const body = JSON.stringify({
      type: topic,
      timestamp: createdAt,
      data: { ...data, org: org.slug, title, url: envelope.url },
    })
    const timestamp = Math.floor(Date.now() / 1000)
    const secrets = previous && previous.endsAt > Date.now() ? [secret, previous.secret] : [secret]
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'Leasegate',
      'webhook-id': id,
      'webhook-timestamp': String(timestamp),
      'webhook-signature': secrets.map((key) => signWebhook(key, `${id}.${timestamp}.${body}`)).join(' '),
    }
    return post(outbound, url, { headers, body }, judge)
  },
}
