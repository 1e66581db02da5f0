import { defineJob, handle, type JobHandler, type Jobs, takeTurn } from '@leasegate/jobs'
import { getOperation } from '@leasegate/ledger'
import { z } from 'zod'
import { lookUp, type ProbeServices } from './lookup.ts'

const findOrgs = defineJob({ name: 'probes.find-orgs', queue: 'deadlines', payload: z.object({}) })
const probeOrg = defineJob({ name: 'probes.look-up', queue: 'lookups', payload: z.object({ orgId: z.string() }) })

/** One job for an organization, a few lookups at a time: its service is not flooded, and others get their turn. */
const AT_ONCE = 8

async function findDue({ database, ledger, now = () => new Date() }: ProbeServices, orgId: string): Promise<string[]> {
  const db = database.scoped(orgId)
  const unknown = await db.$queryRaw<{ operation: string }[]>`
    SELECT DISTINCT operation FROM actions WHERE org_id = ${orgId} AND state = 'unknown'`
  const probed = await ledger.run(orgId, (world) =>
    unknown.map(({ operation }) => operation).filter((name) => getOperation(world, name)?.probe),
  )
  if (probed.length === 0) return []
  const due = await db.$queryRaw<{ id: string }[]>`
    SELECT a.id FROM actions a LEFT JOIN probes p ON p.org_id = a.org_id AND p.action_id = a.id
    WHERE a.org_id = ${orgId} AND a.state = 'unknown' AND a.operation = ANY (${probed})
      AND (p.next_at IS NULL OR p.next_at <= ${now()})
    ORDER BY p.next_at NULLS FIRST LIMIT ${AT_ONCE}`
  return due.map(({ id }) => id)
}

export function probeJobs(services: ProbeServices & { jobs: Pick<Jobs, 'add'> }): JobHandler[] {
  const { database, jobs } = services
  return [
    handle(
      findOrgs,
      async () => {
        const heads = await database.global.head.findMany({ where: { unknowns: { gt: 0 } }, select: { orgId: true } })
        for (const head of heads) await jobs.add(probeOrg, head, { key: head.orgId })
      },
      { everyMs: 2000 },
    ),
    handle(probeOrg, ({ orgId }) =>
      takeTurn(async () => {
        const due = await findDue(services, orgId)
        await Promise.all(due.map((id) => lookUp(services, orgId, id)))
        return due.length === AT_ONCE
      }),
    ),
  ]
}
