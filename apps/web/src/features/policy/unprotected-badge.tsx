'use client'

import { useQuery } from '@tanstack/react-query'
import { ShieldOff } from 'lucide-react'
import { useTRPC } from '@/trpc/client.tsx'
import { Badge } from '@/ui'

/** Observations are off the log, so no stream announces them. */
export function useObservedAgents() {
  return useQuery(useTRPC().policy.observed.queryOptions(undefined, { refetchInterval: 5000 }))
}

/** Draws nothing unless the agent has used observe mode in the last day. */
export function UnprotectedBadge({ agent }: { agent: string }) {
  const { data } = useObservedAgents()
  if (!data?.some((observed) => observed.agent === agent && observed.unprotected)) return null
  return (
    <span title="It uses observe mode: its calls run whatever the policy says.">
      <Badge tone="warning" icon={<ShieldOff />}>
        Unprotected
      </Badge>
    </span>
  )
}
