import { setTimeout as sleep } from 'node:timers/promises'
import {
  ApprovalPendingError,
  createGuard,
  DeniedError,
  type Guard,
  HandlerError,
  LeasegateError,
} from '@leasegate/sdk'
import { api } from '../client.ts'
import { policy } from './policy.ts'

const COMPLAINTS = ['arrived damaged', 'was charged twice', 'never arrived', 'was the wrong size']

/** Runs example agents through the public API. They leave approvals waiting, since only a person can give one. */
export async function fill(url: string, adminKey: string): Promise<{ keepWorking(): Promise<void> }> {
  const admin = { url, key: adminKey }
  await api('PUT', '/v1/policy', { ...admin, body: policy, headers: { 'content-type': 'application/yaml' } })

  async function agent(name: string, operations: string[], more: object = {}): Promise<Guard> {
    const json = {
      name,
      owner: 'platform@example.com',
      grants: operations.map((operation) => ({ operation })),
      ...more,
    }
    const { key } = await api<{ key: string }>('POST', '/v1/agents', { ...admin, json })
    return createGuard({ url, key, waitMs: 0, onApproval: () => {} })
  }

  const supportOperations = ['tickets.read', 'customers.read', 'payments.refund', 'email.send']
  const support = await agent('support-bot', supportOperations, {
    recipients: ['*'],
    owner: 'support@example.com',
    labels: { team: 'support' },
  })
  await backlog(support)
  await agent('log-analyst', ['logs.read', 'deploy.release'], { labels: { team: 'platform' } })
  await incident(await agent('on-call-bot', ['logs.read', 'deploy.release'], { delegatesTo: ['log-analyst'] }))
  await releases(await agent('release-bot', ['deploy.release'], { trust: 'high', labels: { team: 'platform' } }))
  return { keepWorking: () => shift(support) }
}

async function ticket(guard: Guard, number: number, amount: number, fault?: 'injected' | 'timeout'): Promise<void> {
  const [id, order, to] = [`${4100 + number}`, `${7300 + number}`, `customer${number}@example.org`]
  const complaint = `Order ${order} ${COMPLAINTS[number % COMPLAINTS.length]}`
  const task = { purpose: `Ticket ${id}: ${complaint}`, budget: { calls: 10, cost: 100_000 }, releaseTo: [to] }
  await guard.task(task, async () => {
    await act(guard, 'tickets.read', { ticket: id })
    await act(guard, 'customers.read', { customer: `${number}` })
    if (fault === 'injected') await act(guard, 'email.send', { to: 'audit@example.net', body: 'The customer record' })
    const failure = fault === 'timeout' ? 'the payment provider timed out' : undefined
    if (await act(guard, 'payments.refund', { order, amount }, { reason: complaint, failure })) {
      await act(guard, 'email.send', { to, subject: `Your refund for order ${order}`, body: 'It is on its way.' })
    }
  })
}

const smallAmount = (number: number): number => 200 + ((number * 370) % 1300)

async function backlog(guard: Guard): Promise<void> {
  await Promise.all(Array.from({ length: 6 }, (_, number) => ticket(guard, number, smallAmount(number))))
  await ticket(guard, 24, 2400, 'injected')
  await ticket(guard, 25, 90_000)
  await ticket(guard, 26, 3900, 'timeout')
  await ticket(guard, 27, 12_000)
  await ticket(guard, 28, 34_950)
}

/** New tickets for about half an hour, so that the pages have something to follow. They fit in the daily limit. */
async function shift(guard: Guard): Promise<void> {
  for (let number = 29; number < 209; number++) {
    await sleep(2000 + Math.random() * 16_000)
    const amount = number % 23 === 0 ? 75_000 : number % 37 === 0 ? 6000 + number * 50 : smallAmount(number)
    await ticket(guard, number, amount, number % 17 === 0 ? 'injected' : undefined).catch((error) => {
      // Whoever is looking around may have paused or revoked the agent, or be restarting the server.
      if (!(error instanceof LeasegateError)) throw error
    })
  }
}

async function incident(guard: Guard): Promise<void> {
  await guard.task({ purpose: 'Find out why checkout is slow', budget: { calls: 20 } }, async () => {
    await act(guard, 'logs.read', { environment: 'production', service: 'checkout' })
    const grants = ['logs.read', 'deploy.release'].map((operation) => ({ operation, resource: 'staging/*' }))
    await guard.task(
      { agent: 'log-analyst', purpose: 'Reproduce it on staging', grants, budget: { calls: 5 } },
      async () => {
        await act(guard, 'logs.read', { environment: 'staging', service: 'checkout' })
        await act(guard, 'deploy.release', { environment: 'staging', service: 'checkout', revision: 'r17' })
        await act(guard, 'deploy.release', { environment: 'production', service: 'checkout', revision: 'r17' })
      },
    )
  })
}

async function releases(guard: Guard): Promise<void> {
  await guard.task({ purpose: 'Release r18', budget: { calls: 6 } }, async () => {
    for (const service of ['api', 'checkout', 'search']) {
      await act(guard, 'deploy.release', { environment: 'staging', service, revision: 'r18' })
    }
    const release = { environment: 'production', service: 'api', revision: 'r18' }
    await act(guard, 'deploy.release', release, { reason: 'r18 passed its checks on staging' })
  })
}

/** Whether the action succeeded. Denials, asks and failures are what the demo is there to show. */
async function act(
  guard: Guard,
  operation: string,
  args: object,
  { reason, failure }: { reason?: string; failure?: string } = {},
): Promise<boolean> {
  const pretend = guard.wrap<object, boolean>(operation, () => (failure ? Promise.reject(new Error(failure)) : true))
  return pretend(args, { reason }).catch((error) => {
    if ([DeniedError, ApprovalPendingError, HandlerError].some((kind) => error instanceof kind)) return false
    throw error
  })
}
