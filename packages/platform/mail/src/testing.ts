import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import PostalMime, { type Email } from 'postal-mime'
import { SMTPServer } from 'smtp-server'

export type SmtpBehaviour = 'accept' | 'busy' | 'reject' | 'drop-before-data' | 'drop-after-data'

export interface TestSmtpServer {
  url: string
  /** Every message that arrived whole, parsed, with the recipients of its envelope. */
  messages: (Email & { recipients: string[] })[]
  behaviour: SmtpBehaviour
  close(): Promise<void>
}

/** A real SMTP server on a free loopback port. */
export async function startSmtpServer(): Promise<TestSmtpServer> {
  const refusal = (responseCode: number) => Object.assign(new Error('Refused'), { responseCode })
  const drop = () => {
    for (const connection of server.connections) connection.close()
  }
  const server: SMTPServer = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo(_address, _session, done) {
      if (state.behaviour === 'drop-before-data') return drop()
      if (state.behaviour === 'reject') return done(refusal(550))
      done(state.behaviour === 'busy' ? refusal(451) : undefined)
    },
    async onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address)
      state.messages.push({ ...(await PostalMime.parse(await buffer(stream))), recipients })
      if (state.behaviour === 'drop-after-data') drop()
      else done()
    },
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const state: TestSmtpServer = {
    url: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    messages: [],
    behaviour: 'accept',
    close: () => new Promise((resolve) => server.close(resolve)),
  }
  return state
}
