import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import PostalMime, { type Email } from 'postal-mime'
import { SMTPServer } from 'smtp-server'

type SmtpBehaviour =
  'accept' | 'busy' | 'reject' | 'reject-sender' | 'reject-message' | 'drop-before-data' | 'drop-after-data'

export interface TestSmtpServer {
  url: string
  /** Every message that arrived whole, parsed, with the recipients of its envelope. */
  messages: (Email & { recipients: string[] })[]
  /** Each `USER:PASSWORD` that was tried. Any password but "wrong" is accepted. */
  logins: string[]
  behaviour: SmtpBehaviour
  close(): Promise<void>
}

/** A real SMTP server on a free loopback port, without TLS. */
export async function startSmtpServer(): Promise<TestSmtpServer> {
  const refusal = (responseCode: number) => Object.assign(new Error('Refused'), { responseCode })
  const drop = () => {
    for (const connection of server.connections) connection.close()
  }
  const server: SMTPServer = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth({ username, password }, _session, done) {
      state.logins.push(`${username}:${password}`)
      done(password === 'wrong' ? refusal(535) : null, { user: username })
    },
    onMailFrom: (_address, _session, done) => done(state.behaviour === 'reject-sender' ? refusal(553) : undefined),
    onRcptTo(_address, _session, done) {
      if (state.behaviour === 'drop-before-data') return drop()
      if (state.behaviour === 'reject') return done(refusal(550))
      done(state.behaviour === 'busy' ? refusal(451) : undefined)
    },
    async onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address)
      const raw = await buffer(stream)
      if (state.behaviour === 'reject-message') return done(refusal(554))
      state.messages.push({ ...(await PostalMime.parse(raw)), recipients })
      if (state.behaviour === 'drop-after-data') drop()
      else done()
    },
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const state: TestSmtpServer = {
    url: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    messages: [],
    logins: [],
    behaviour: 'accept',
    close: () => new Promise((resolve) => server.close(resolve)),
  }
  return state
}
