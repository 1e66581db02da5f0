import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { History } from 'lucide-react'
import { useState } from 'react'
import { useTRPC } from '@/trpc/client.tsx'
import { Button, Loaded, Notice, Select } from '@/ui'
import { Report } from '../report.tsx'

const DAY_MS = 86_400_000
const periods = { 'The last day': 1, 'The last 7 days': 7, 'The last 30 days': 30, 'All history': 0 }

type Started = { id: string; source: string }

export function ReplayPanel({
  source,
  replay,
  onStart,
}: {
  source: string
  replay: Started | undefined
  onStart: (replay: Started) => void
}) {
  const { policy } = useTRPC()
  const queryClient = useQueryClient()
  const [days, setDays] = useState(7)
  const start = useMutation(
    policy.startReplay.mutationOptions({
      onSuccess(view, input) {
        queryClient.setQueryData(policy.replay.queryKey({ id: view.id }), view)
        onStart({ id: view.id, source: input.source })
      },
    }),
  )
  const query = useQuery(
    policy.replay.queryOptions(
      { id: replay?.id ?? '' },
      {
        enabled: !!replay,
        staleTime: Infinity,
        // Each read carries the replay on, and a long one is left in a tab that nobody is looking at.
        refetchIntervalInBackground: true,
        refetchInterval: ({ state }) => (state.data?.done || state.error ? false : 50),
      },
    ),
  )
  const since = (): string | undefined => (days ? new Date(Date.now() - days * DAY_MS).toISOString() : undefined)

  return (
    <div className="space-y-4">
      <p className="text-muted">
        See what this draft would have decided about the actions that agents really asked for.
      </p>
      <div className="flex gap-2">
        <Select aria-label="Period" value={days} onChange={({ target }) => setDays(Number(target.value))}>
          {Object.entries(periods).map(([label, value]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
        <Button icon={<History />} loading={start.isPending} onClick={() => start.mutate({ source, since: since() })}>
          Run replay
        </Button>
      </div>
      {start.error && <Notice tone="danger">{start.error.message}</Notice>}
      {query.error && query.data && <Notice tone="danger">The replay has stopped: {query.error.message}</Notice>}
      {replay && replay.source !== source && <Notice tone="warning">The draft has changed since this replay.</Notice>}
      {replay && (
        <Loaded query={query}>
          {(view) => <Report view={view} empty="No action was requested in this period." />}
        </Loaded>
      )}
    </div>
  )
}
