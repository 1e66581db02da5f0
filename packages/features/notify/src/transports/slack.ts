import { byStatus, post, type Verdict } from './post.ts'
import { callToAction, type Destinations, type Envelope, type Transport } from './types.ts'

const FIELDS_IN_A_SECTION = 10

/** These three are all that Slack takes for control characters: `<!channel>` pings, and `<url|words>` links. */
const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
const plain = (text: string) => ({ type: 'plain_text', text: escaped(text), emoji: false })

function payload(envelope: Envelope): object {
  const fields = envelope.facts.map(([label, value]) => plain(`${label}\n${value}`))
  const sections = [fields.slice(0, FIELDS_IN_A_SECTION), fields.slice(FIELDS_IN_A_SECTION)]
  return {
    text: escaped(envelope.title),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: 'section', text: plain(envelope.title) },
      ...sections.filter((some) => some.length > 0).map((some) => ({ type: 'section', fields: some })),
      // A link, not a button: Slack reports a button's click to an app, which an incoming webhook does not have.
      { type: 'section', text: { type: 'mrkdwn', text: `*<${escaped(envelope.url)}|${callToAction(envelope)}>*` } },
      { type: 'context', elements: [plain(envelope.org.name)] },
    ],
  }
}

const NOT_A_WEBHOOK = "this is not an incoming webhook's URL"

/** Slack names the cause in the body. Only these are passed on, in our own words. */
const CAUSES = new Map([
  ['action_prohibited', "the workspace's admins do not let it post there"],
  ['channel_is_archived', 'the Slack channel is archived'],
  ['channel_not_found', 'the Slack channel does not exist'],
  ['invalid_token', 'the URL is wrong or was revoked'],
  ['no_service', 'the webhook was removed in Slack'],
  ['posting_to_general_channel_denied', 'only some people may post in that Slack channel'],
])

/** Only `ok` is a success: Slack's Web API reports errors with status 200, and so does any web page. */
async function judge(answer: Response): Promise<Verdict> {
  const body = (await answer.text().catch(() => undefined))?.trim()
  // Slack redirects a URL that it does not know to its documentation.
  if (!answer.ok)
    return { result: byStatus(answer), because: answer.status < 400 ? NOT_A_WEBHOOK : CAUSES.get(body ?? '') }
  if (body === 'ok') return { result: 'delivered' }
  if (/"ok":\s*false/.test(body ?? '')) return { result: 'refused', because: `an error, so ${NOT_A_WEBHOOK}` }
  return { result: 'uncertain', because: 'not the "ok" that an incoming webhook gives' }
}

/** An incoming webhook. */
export const slack: Transport<Destinations['slack']> = {
  repeatable: false,
  send: ({ url }, envelope, { outbound }) =>
    post(
      outbound,
      url,
      { headers: { 'content-type': 'application/json' }, body: JSON.stringify(payload(envelope)) },
      judge,
    ),
}
