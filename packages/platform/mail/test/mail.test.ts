import { expect, onTestFinished, test } from 'vitest'
import { createMailer } from '../src/index.ts'
import { startSmtpServer } from '../src/testing.ts'

async function setUp() {
  const smtp = await startSmtpServer()
  onTestFinished(smtp.close)
  return { smtp, mailer: createMailer({ smtpUrl: smtp.url, from: 'Leasegate <gate@example.test>' }) }
}
const mail = { to: 'ana@example.test', subject: 'Hello', text: 'Body' }

test.each([
  ['accept', { outcome: 'sent' }, 1],
  ['busy', { outcome: 'failed', permanent: false }, 0],
  ['reject', { outcome: 'failed', permanent: true }, 0],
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
