import { expect, test } from 'vitest'
import { createLog } from '../src/log.ts'

test('a logged error keeps its cause and loses its secrets', () => {
  const lines = []
  const log = createLog('gate', 'info', { write: (line) => lines.push(line) })
  const cause = new Error('postgres://app:hunter2@db/x refused lg_agent_abc_hunter2 at /setup?token=hunter2&a=1')
  log.error({ err: Object.assign(new Error('failed', { cause }), { detail: 'hunter2', code: 'X' }), requestId: 'r-1' })
  expect(lines.join()).not.toContain('hunter2')
  const message = 'postgres://app:[redacted]@db/x refused lg_agent_[redacted] at /setup?token=[redacted]&a=1'
  expect(JSON.parse(lines[0])).toMatchObject({ requestId: 'r-1', err: { code: 'X', cause: { message } } })
})
