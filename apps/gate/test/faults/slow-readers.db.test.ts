import { subscribe } from 'node:diagnostics_channel'
import { once } from 'node:events'
import { connect } from 'node:net'
import { startTestGate } from '@leasegate/gate/testing'
import { expect, onTestFinished, test, vi } from 'vitest'

test('a client that stops reading is dropped, and one that has read everything is kept', async () => {
  const accepted = []
  subscribe('fastify.initialization', ({ fastify }) => fastify.server.on('connection', (own) => accepted.push(own)))
  vi.useFakeTimers({ toFake: ['setInterval'] })
  const gate = await startTestGate()
  onTestFinished(() => vi.useRealTimers() && gate.close())
  async function open(requests) {
    const socket = connect(Number(new URL(gate.url).port), '127.0.0.1').on('error', () => {})
    onTestFinished(() => socket.destroy())
    socket.write('GET /v1/openapi.json HTTP/1.1\r\nhost: gate\r\n\r\n'.repeat(requests))
    await once(socket, 'readable')
    return { socket, own: accepted.at(-1) }
  }

  const reading = await open(1)
  reading.socket.on('data', () => {})
  // More than the kernel will buffer.
  const stopped = await open(200)
  await expect.poll(() => [reading, stopped].map(({ own }) => own.writableLength > 0)).toEqual([false, true])
  vi.advanceTimersByTime(60_000)
  expect(stopped.own.destroyed).toBe(false)
  vi.advanceTimersByTime(60_000)
  expect([reading.own.destroyed, stopped.own.destroyed]).toEqual([false, true])
})
