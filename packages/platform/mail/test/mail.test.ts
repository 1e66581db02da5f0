import { expect, onTestFinished, test } from 'vitest'
import { createMailer } from '../src/index.ts'
import { startSmtpServer } from '../src/testing.ts'

async function setUp(respell = (url) => url) {
  const smtp = await startSmtpServer()
  onTestFinished(smtp.close)
  return { smtp, mailer: createMailer({ smtpUrl: respell(smtp.url), from: 'Leasegate <gate@example.test>' }) }
}
const mail = { to: 'ana@example.test', subject: 'Hello', text: 'Body' }

test.each([
  ['accept', { outcome: 'sent' }, 1],
  ['busy', { outcome: 'failed', permanent: false }, 0],
  ['reject', { outcome: 'failed', permanent: true }, 0],
  ['reject-message', { outcome: 'failed', permanent: true }, 0],
  ['reject-sender', { outcome: 'failed', permanent: false, reason: expect.stringContaining('MAIL_FROM') }, 0],
  ['drop-before-data', { outcome: 'failed', permanent: false }, 0],
  ['drop-after-data', { outcome: 'unknown' }, 1],
])('a server that does "%s" gives %o', async (behaviour, result, delivered) => {
  const { smtp, mailer } = await setUp()
  smtp.behaviour = behaviour
  expect(await mailer.send(mail)).toMatchObject(result)
  expect(smtp.messages).toHaveLength(delivered)
})

test('a server that is down is a certain failure', async () => {
  const { smtp, mailer } = await setUp()
  await smtp.close()
  expect(await mailer.send(mail)).toMatchObject({ outcome: 'failed', permanent: false })
})

test('a line break in the subject adds no header or recipient', async () => {
  const { smtp, mailer } = await setUp()
  await mailer.send({ ...mail, subject: 'Hi\r\nBcc: eve@example.test' })
  expect(smtp.messages[0].recipients).toEqual(['ana@example.test'])
  expect(smtp.messages[0].headers.map(({ key }) => key)).not.toContain('bcc')
})

test('a subject that looks like an encoded word is not decoded', async () => {
  const { smtp, mailer } = await setUp()
  await mailer.send({ ...mail, subject: 'Refund =?utf-8?Q?=E2=80=AEapproved?=' })
  expect(smtp.messages[0].subject).toBe('Refund = ?utf-8?Q?=E2=80=AEapproved?=')
})

test('a wrong password is named, and the message can be tried again', async () => {
  const { mailer } = await setUp((url) => url.replace('//', '//gate:wrong@'))
  expect(await mailer.send(mail)).toEqual({
    outcome: 'failed',
    permanent: false,
    reason: 'The mail server refused (535) the user name or password in SMTP_URL',
  })
})

test.each([
  ['', { outcome: 'failed', permanent: false, reason: expect.stringContaining('to use TLS') }, []],
  ['?requireTLS=false', { outcome: 'sent' }, ['gate:p@ss']],
])('without TLS, a server elsewhere gets nothing unless that is asked for (%s)', async (query, result, logins) => {
  // Still loopback, in a spelling that the mailer does not take for this machine.
  const { smtp, mailer } = await setUp((url) => url.replace('127.0.0.1', 'gate:p%40ss@[::ffff:127.0.0.1]') + query)
  expect(await mailer.send(mail)).toMatchObject(result)
  expect([smtp.logins, smtp.messages.length]).toEqual([logins, logins.length])
})

test('a URL cannot turn on the pool, which would send a message twice', async () => {
  const { smtp, mailer } = await setUp((url) => `${url}?pool=true`)
  smtp.behaviour = 'drop-after-data'
  expect(await mailer.send(mail)).toMatchObject({ outcome: 'unknown' })
  expect(smtp.messages).toHaveLength(1)
})
