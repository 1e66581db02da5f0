'use client'

import { useQuery } from '@tanstack/react-query'
import { useTRPC } from '@/trpc/client.tsx'
import { useViewer } from '@/trpc/viewer.tsx'
import { Card, CodeBlock, formatNumber, Loaded, Meter, PageHeader, Stat } from '@/ui'

export function UsagePage() {
  const { org } = useViewer()
  const usage = useQuery(useTRPC().organization.usage.queryOptions(undefined, { refetchInterval: 15_000 }))
  return (
    <>
      <PageHeader
        title="Usage"
        description="What this organization uses, against the quotas that the operator has set."
      />
      <Loaded query={usage}>
        {({ quotas, used, moreLeases }) => (
          <div className="grid grid-cols-2 gap-4 xl:grid-cols-4">
            <Use label="Members and invitations" used={used.members} quota={quotas.members} />
            <Use label="Agents" used={used.agents} quota={quotas.agents} />
            <Use
              label="Leases in the last day"
              used={used.leasesPerDay}
              quota={quotas.leasesPerDay}
              more={moreLeases}
            />
            <Stat
              label="Rate limit"
              value={quotas.requestsPerSecond ? formatNumber(quotas.requestsPerSecond) : 'None'}
              hint="Requests a second, at each gate"
            />
          </div>
        )}
      </Loaded>
      <Card title="Changing a quota" description="The operator of this server runs:" className="mt-4">
        <CodeBlock code={`leasegate admin quotas ${org.slug} --members 50 --leases-per-day 100000`} />
      </Card>
    </>
  )
}

function Use({ label, used, quota, more }: { label: string; used: number; quota?: number; more?: boolean }) {
  return (
    <Stat
      label={label}
      value={formatNumber(used) + (more ? '+' : '')}
      hint={quota ? <Meter label="Quota" value={used} max={quota} /> : 'No quota'}
    />
  )
}
