import { createTransport } from 'nodemailer'

export interface Mail {
  /** One bare address. */
  to: string
  subject: string
  text: string
  html?: string
  /** Stable across tries, so that a mailbox can drop a second copy. */
  messageId?: string
}

export type MailResult =
  | { outcome: 'sent' }
  /** Certainly not delivered. `permanent` when the server said that trying again will not help. */
  | { outcome: 'failed'; permanent: boolean; reason: string }
  /** The whole message was handed over and no answer came. Sending it again may deliver it twice. */
  | { outcome: 'unknown'; reason: string }

export interface Mailer {
  /** Never throws. */
  send(mail: Mail): Promise<MailResult>
}

export interface MailerOptions {
  smtpUrl: string
  from: string
}

const TIMEOUT_MS = 20_000

export function createMailer({ smtpUrl, from }: MailerOptions): Mailer {
  return {
    async send({ to, subject, text, html, messageId }) {
      let handedOver = false
      try {
        // A transport for each message: a pool would resend by itself when a connection drops.
        const transport = createTransport({
          url: smtpUrl,
          connectionTimeout: TIMEOUT_MS,
          greetingTimeout: TIMEOUT_MS,
          socketTimeout: TIMEOUT_MS,
        })
        // nodemailer reports a dropped connection alike at every stage, so watch how far the message got.
        transport.use('stream', ({ message }, done) => {
          message.processFunc((stream) =>
            stream.once('end', () => {
              handedOver = true
            }),
          )
          done()
        })
        await transport.sendMail({
          from,
          to: { name: '', address: to },
          subject,
          text,
          html,
          messageId,
          headers: { 'Auto-Submitted': 'auto-generated' },
        })
        return { outcome: 'sent' }
      } catch (error) {
        const { responseCode, code = 'no code' } = error as { responseCode?: number; code?: string }
        if (responseCode)
          return {
            outcome: 'failed',
            permanent: responseCode >= 500,
            reason: `The mail server refused with ${responseCode} (${code})`,
          }
        return handedOver
          ? { outcome: 'unknown', reason: `The mail server took the message but did not confirm it (${code})` }
          : { outcome: 'failed', permanent: false, reason: `Could not hand the message to the mail server (${code})` }
      }
    },
  }
}
