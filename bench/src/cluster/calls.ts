import { setTimeout as sleep } from 'node:timers/promises'
import type { Guard } from '@leasegate/sdk'

const CALLERS = 3
const PAUSE_MS = 50

export interface Calls {
  readonly count: number
  /** Each call that failed, or whose effect did not happen exactly once. */
  readonly faults: string[]
}

/** Keeps calling a wrapped tool, with an amount that the policy allows, for as long as `disturb` takes. */
export async function callThroughout(guard: Guard, operation: string, disturb: () => Promise<void>): Promise<Calls> {
  const faults: string[] = []
  let count = 0
  let isCalling = true
  const keepCalling = async (): Promise<void> => {
    while (isCalling) {
      const order = `steady-${++count}`
      let effects = 0
      const tool = guard.wrap(operation, (_: object) => ++effects)
      await tool({ order, amount: 1 }).catch((error: Error) => faults.push(`${order}: ${error.message}`))
      if (effects !== 1) faults.push(`${order}: ${effects} effects`)
      await sleep(PAUSE_MS)
    }
  }
  await Promise.all([...Array.from({ length: CALLERS }, keepCalling), disturb().finally(() => (isCalling = false))])
  return { count, faults }
}
