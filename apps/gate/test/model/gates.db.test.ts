import { defaultSettings } from '@leasegate/contract'
import { changeSettings } from '@leasegate/ledger'
import { test } from 'vitest'
import { setUpGate } from '../setup.ts'
import { agreesWithModel } from './scenario.ts'

const { gate, advance } = await setUpGate()
const gates = [gate, await gate.addGate()]

test.each([1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008])(
  'two gates on Postgres agree with the model (seed %i)',
  async (seed) => {
    const org = await gate.createOrg()
    await org.owner.run((world, caller) =>
      changeSettings(world, caller, { fuse: { ...defaultSettings.fuse, refusals: 0 } }),
    )
    let calls = 0
    await agreesWithModel(
      {
        ...org,
        epochMs: advance(0),
        pass: advance,
        approve: org.owner.approve,
        // Runs of uneven length, so that each gate decides from a warm cache as well as from a stale one.
        post: async (token, path, body) =>
          (await gates[Math.floor(Math.sqrt(calls++ * 40)) % 2].call(token, 'POST', `/v1${path}`, body)).body,
        async state() {
          await gate.ledger.sweep(org.id)
          return { tasks: await org.db.task.findMany(), actions: await org.db.action.findMany() }
        },
      },
      seed,
    )
  },
)
