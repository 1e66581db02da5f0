import { once } from 'node:events'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { refund, setUpGate } from '../setup.ts'

const { gate, newOrg } = await setUpGate()

test('a long poll that arrives during a shutdown is answered, and does not hold it up', async () => {
  const { agent } = await newOrg()
  const { id } = await agent.ask(refund(9000))
  const leaving = await gate.addGate()
  const socket = connect(Number(new URL(leaving.url).port), '127.0.0.1')
  await once(socket, 'connect')
  socket.write(`GET /v1/actions/${id}?wait=300 HTTP/1.1\r\nhost: gate\r\nauthorization: Bearer ${agent.token}\r\n`)
  await leaving.call(agent.token, 'GET', `/v1/actions/${id}`)

  const stopped = leaving.stop()
  await expect.poll(() => fetch(`${leaving.url}/healthz`).catch(() => 'refused'), { timeout: 30_000 }).toBe('refused')
  socket.write('\r\n')
  expect(await text(socket)).toContain('"state":"pending"')
  await stopped
})
