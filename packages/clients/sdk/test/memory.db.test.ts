import { expect, it } from 'vitest'
import { useGate } from './gate.ts'

const gate = useGate()

it('reads and writes memory as the running task', async () => {
  const { guard } = await gate.guard()
  await guard.task({}, async (task) => {
    await task.mark('untrusted')
    await guard.memory.write('notes/ü ?#%', { text: 'hello' }, { expectedVersion: 0 })
  })
  await guard.task({}, async (task) => {
    expect(await guard.memory.read('notes/ü ?#%')).toEqual({
      value: { text: 'hello' },
      version: 1,
      marks: ['untrusted'],
    })
    expect((await task.status()).marks).toEqual(['untrusted'])
  })
  await expect(guard.memory.write('notes/ü ?#%', 1, { expectedVersion: 0 })).rejects.toMatchObject({ code: 'CONFLICT' })
  await gate.admin('POST', `/v1/memory/${encodeURIComponent('notes/ü ?#%')}/quarantine`, {})
  await expect(guard.memory.read('notes/ü ?#%')).rejects.toMatchObject({ code: 'MEMORY_QUARANTINED' })
})

it('waits for a person, and writes only what they approve', async () => {
  const approving = await gate.guard({ onApproval: ({ actionId }) => gate.approve(actionId) })
  const rejecting = await gate.guard({ onApproval: ({ actionId }) => gate.reject(actionId, 'No') })
  const write = ({ guard }, value) => guard.memory.write('reviewed/a', value, { expectedVersion: 0 })
  await expect(write(rejecting, 'bad')).rejects.toMatchObject({ code: 'APPROVAL_REJECTED' })
  expect(await write(approving, 'good')).toMatchObject({ value: 'good', version: 1 })
})
