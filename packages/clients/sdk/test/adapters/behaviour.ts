import { expect, it } from 'vitest'
import { z } from 'zod'
import { toolContext } from '../../src/adapters/tool-call.ts'

export const schema = z.object({ order: z.string(), amount: z.number() })

/**
 * What every adapter must do. `start(guard, execute, args)` runs the framework with a model that calls the tool once
 * and gives `{ heard }`, what the model was told, or `{ resume }` when the run pauses.
 */
export function behavesAsAnAdapter(gate, start) {
  async function run(amount, { fails, task, result = 'Refunded.' } = {}) {
    const { guard, asked } = await gate.guard()
    const effects = []
    const execute = (args) => {
      effects.push({ args, actionId: toolContext().actionId })
      if (fails) throw new Error('connection reset')
      return result
    }
    const args = gate.order(amount)
    const begin = () => start(guard, execute, args)
    return { args, effects, asked, ...(await (task ? guard.task(task, begin) : begin())) }
  }

  it('runs an allowed call once', async () => {
    const { heard, effects, args } = await run(900)
    expect(heard).toContain('Refunded.')
    expect(effects).toMatchObject([{ args }])
    expect((await gate.action(effects[0].actionId)).state).toBe('succeeded')
  })

  it("tells the model of a denial, the policy's or the task's", async () => {
    expect(await run(90_000)).toMatchObject({ heard: expect.stringContaining('Ask finance'), effects: [] })
    expect(await run(900, { task: { grants: [] } })).toMatchObject({
      heard: expect.stringContaining('grant'),
      effects: [],
    })
  })

  it('pauses for a person, and runs once when resumed', async () => {
    const { resume, effects, asked, args } = await run(12_000)
    const { actionId } = await asked()
    expect(effects).toEqual([])
    await gate.approve(actionId)
    expect(await resume()).toContain('Refunded.')
    expect(effects).toEqual([{ args, actionId }])
    await resume()
    expect(effects).toHaveLength(1)
  })

  it("does not take the framework's approval for a person's", async () => {
    const { resume, effects, asked } = await run(12_000)
    const { actionId } = await asked()
    const resumed = resume()
    await new Promise((resolve) => setTimeout(resolve, 300))
    await gate.reject(actionId, 'Not this one')
    expect(await resumed).toMatch(/Not this one|must approve/)
    expect(effects).toEqual([])
  })

  it('settles a tool that returns its error as unknown, and passes that on', async () => {
    const { heard, effects } = await run(900, {
      result: { isError: true, content: [{ type: 'text', text: 'Timed out' }] },
    })
    expect(heard).toContain('Timed out')
    expect((await gate.action(effects[0].actionId)).state).toBe('unknown')
  })

  it('settles a tool that throws as unknown, and tells the model not to retry', async () => {
    const { heard, effects } = await run(900, { fails: true })
    expect(heard).toContain('do not retry')
    expect((await gate.action(effects[0].actionId)).state).toBe('unknown')
  })
}
