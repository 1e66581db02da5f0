import { byStatus, post } from './post.ts'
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

/** An incoming webhook. */
export const slack: Transport<Destinations['slack']> = {
  repeatable: false,
  send: ({ url }, envelope, { outbound }) =>
    post(
      outbound,
      url,
      { headers: { 'content-type': 'application/json' }, body: JSON.stringify(payload(envelope)) },
      byStatus,
    ),
}
