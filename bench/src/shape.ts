import { addTenant, leaseLoad, measure, RULES, type Tenant } from './leasing.ts'
import { figure, type Row } from './report.ts'
import { requestsFor } from './scenario.ts'
import { type Stack, startStack } from './stack.ts'

const requests = requestsFor(RULES)

/** The lease rate of the tenants that `prepare` makes, beside the usual one. Each has a fresh stack. */
export async function shape(
  work: string,
  seconds: number,
  prepare: (stack: Stack) => Promise<Tenant[]>,
  sent = requests,
): Promise<Row> {
  await using stack = await startStack()
  const shaped = leaseLoad(stack, await prepare(stack), sent, seconds)
  await using other = await startStack()
  const [ours, usual] = await measure(shaped, leaseLoad(other, [await addTenant(other)], requests, seconds))
  return rateRow(work, ours.perSecond, usual.perSecond)
}

export function rateRow(work: string, ours: number, usual: number): Row {
  return {
    work: `Leases, ${work}`,
    ours: figure(ours, '/s'),
    peer: `the usual ${figure(usual, '/s')}`,
    ratio: ours / usual,
  }
}
