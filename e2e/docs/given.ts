// What the manual's TypeScript takes for granted. Each effect is a line on stdout, where an example counts it.
import { createGuard } from '@leasegate/sdk'

const payments = {
  async refund({ order, amount }: { order: string; amount: number }): Promise<string> {
    console.log(`refunded ${amount} on ${order}`)
    return 'Refunded.'
  },
}

Object.assign(globalThis, { createGuard, guard: createGuard(), payments, CardDeclined: class extends Error {} })
