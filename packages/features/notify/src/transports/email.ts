import { escape as escaped } from 'html-escaper'
import { callToAction, type Destinations, type Envelope, type Transport } from './types.ts'

const FOOTER = 'No link in this message decides anything.'

function text(envelope: Envelope): string {
  const { title, facts, url, settingsUrl } = envelope
  // Our link comes before the facts, so that the first link in the message is never an agent's.
  const parts = [title, `${callToAction(envelope)}: ${url}`, facts.map((fact) => fact.join(': ')).join('\n')]
  return `${parts.filter(Boolean).join('\n\n')}\n\n${FOOTER}\nNotification settings: ${settingsUrl}\n`
}

function html(envelope: Envelope): string {
  const { title, facts, url, org, settingsUrl } = envelope
  const cell = 'padding:6px 0;border-top:1px solid #e4e4e7;vertical-align:top'
  const rows = facts.map(
    ([label, value]) =>
      `<tr><td style="${cell};color:#52525b;padding-right:16px;width:35%">${escaped(label)}</td><td style="${cell}">${escaped(value)}</td></tr>`,
  )
  return `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<body style="margin:0;padding:24px 12px;background:#f4f4f5;color:#18181b;font:14px/1.5 system-ui,sans-serif">
<div style="max-width:520px;margin:auto;padding:24px;background:#fff;border:1px solid #e4e4e7;border-radius:12px;word-break:break-word">
<p style="margin:0;color:#52525b;font-size:12px">Leasegate · ${escaped(org.name)}</p>
<h1 style="margin:4px 0 16px;font-size:18px;line-height:1.35">${escaped(title)}</h1>
<table role="presentation" style="width:100%;border-collapse:collapse;font-size:14px">${rows.join('')}</table>
<p style="margin:20px 0"><a href="${escaped(url)}" style="display:inline-block;padding:10px 16px;border-radius:8px;background:#4f46e5;color:#fff;font-weight:600;text-decoration:none">${callToAction(envelope)}</a></p>
<p style="margin:0;color:#52525b;font-size:12px">${FOOTER} <a href="${escaped(settingsUrl)}" style="color:inherit">Notification settings</a></p>
</div></body></html>`
}

export const email: Transport<Destinations['email']> = {
  repeatable: false,
  async send({ address }, envelope, { mailer }) {
    if (!mailer) return { result: 'refused', detail: 'This server cannot send mail: SMTP_URL is not set' }
    const sent = await mailer.send({
      to: address,
      subject: `[${envelope.org.slug}] ${envelope.title}`,
      text: text(envelope),
      html: html(envelope),
      messageId: `<${envelope.id}@${new URL(envelope.url).hostname}>`,
    })
    if (sent.outcome === 'sent') return { result: 'delivered', detail: 'The mail server accepted it' }
    if (sent.outcome === 'unknown') return { result: 'uncertain', detail: sent.reason }
    return { result: sent.permanent ? 'refused' : 'later', detail: sent.reason }
  },
}
