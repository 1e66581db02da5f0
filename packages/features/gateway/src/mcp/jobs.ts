import { defineJob, handle, type JobHandler, type Jobs } from '@leasegate/jobs'
import { system } from '@leasegate/ledger'
import { z } from 'zod'
import { type GatewayServices, scopeOf } from '../gateway.ts'
import { listNow } from './servers.ts'

const findDue = defineJob({ name: 'mcp.find-due', queue: 'bulk', payload: z.object({}) })
const scan = defineJob({
  name: 'mcp.scan',
  queue: 'lookups',
  payload: z.object({ orgId: z.string(), name: z.string() }),
})

const TICK_MS = 2 * 60_000
const SCAN_MS = 15 * 60_000

/** Scans catch the changes that a server does not announce, and lift a quarantine whose own listing failed. */
export function gatewayJobs(services: GatewayServices & { jobs: Pick<Jobs, 'add'> }): JobHandler[] {
  const { database, jobs } = services
  return [
    handle(
      findDue,
      async () => {
        const due = [{ quarantined: true }, { listedAt: null }, { listedAt: { lt: new Date(Date.now() - SCAN_MS) } }]
        for (const { orgId } of await database.global.head.findMany({ select: { orgId: true } })) {
          const where = { kind: 'mcp', url: { not: null }, OR: due }
          for (const { name } of await database.scoped(orgId).upstream.findMany({ where, select: { name: true } })) {
            await jobs.add(scan, { orgId, name }, { key: `${orgId}-${name}` })
          }
        }
      },
      { everyMs: TICK_MS },
    ),
    handle(scan, ({ orgId, name }) => listNow({ ...scopeOf(services, orgId), caller: system('scan') }, name)),
  ]
}
