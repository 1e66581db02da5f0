'use client'

import type { AgentView } from '@leasegate/contract'
import { useMutation, useQuery } from '@tanstack/react-query'
import { Bot, Plus } from 'lucide-react'
import { PauseOrgButton } from '@/features/controls/pause-org.tsx'
import { SecretDialog } from '@/features/keys/secret-dialog.tsx'
import { UnprotectedBadge } from '@/features/policy/unprotected-badge.tsx'
import { useOrgPath } from '@/features/shell/use-org-path.ts'
import { useOrigin } from '@/features/start/snippets.ts'
import { Grants } from '@/features/tasks/parts.tsx'
import { useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { useViewer } from '@/trpc/viewer.tsx'
import {
  Button,
  type Column,
  ConfirmDialog,
  DataTable,
  EmptyState,
  FilterBar,
  formatNumber,
  PageHeader,
  SearchFilter,
  SelectFilter,
  StateBadge,
  Untrusted,
  useUrlFilters,
} from '@/ui'
import { AgentFields, readAgent } from './form.tsx'

type Row = AgentView & { actions?: number; denied?: number }

const count = (value: number | undefined) => (value === undefined ? '…' : formatNumber(value))

const columns: Column<Row>[] = [
  {
    header: 'Agent',
    cell: ({ name }) => <span className="wrap-anywhere font-medium md:whitespace-nowrap">{name}</span>,
  },
  {
    header: 'State',
    cell: ({ name, state }) => (
      <span className="flex flex-wrap gap-1">
        <StateBadge state={state} />
        <UnprotectedBadge agent={name} />
      </span>
    ),
  },
  { header: 'Grants', cell: ({ grants }) => <Grants grants={grants} most={2} />, hideOnPhone: true },
  {
    header: 'Owner',
    cell: ({ owner }) => owner && <Untrusted text={owner} className="whitespace-nowrap text-muted" />,
    className: 'max-xl:hidden',
  },
  { header: 'Actions, 24h', cell: ({ actions }) => count(actions), align: 'right' },
  { header: 'Denied', cell: ({ denied }) => count(denied), align: 'right', hideOnPhone: true },
]

function NewAgentButton() {
  const { can, user } = useViewer()
  const create = useMutation(useTRPC().agents.create.mutationOptions({ ...useRefresh(), gcTime: 0 }))
  if (!can('agents')) return null
  return (
    <>
      <ConfirmDialog
        wide
        title="New agent"
        trigger={
          <Button variant="primary" icon={<Plus />}>
            New agent
          </Button>
        }
        confirmLabel="Create the agent"
        onConfirm={(form) => create.mutateAsync(readAgent(form))}
      >
        <AgentFields owner={user.email} />
      </ConfirmDialog>
      <SecretDialog mutation={create} />
    </>
  )
}

export function AgentsPage() {
  const trpc = useTRPC()
  const path = useOrgPath()
  const { q = '', state } = useUrlFilters('q', 'state')
  const query = useQuery(trpc.agents.list.queryOptions())
  const use = useQuery(trpc.overview.statistics.queryOptions({ period: '24h' })).data?.agents
  const rows = query.data
    ?.filter(
      (agent) =>
        (!state || agent.state === state) &&
        `${agent.name} ${agent.owner ?? ''}`.toLowerCase().includes(q.toLowerCase()),
    )
    .sort((a, b) => Number(a.state === 'revoked') - Number(b.state === 'revoked') || a.name.localeCompare(b.name))
    .map((agent): Row => {
      const { allow = 0, ask = 0, deny = 0 } = use?.find(({ name }) => name === agent.name) ?? {}
      return use ? { ...agent, actions: allow + ask + deny, denied: deny } : agent
    })
  const command = `curl ${useOrigin()}/v1/agents \\
  -H "Authorization: Bearer $LEASEGATE_KEY" \\
  --json '{"name": "support-bot", "grants": [{"operation": "payments.refund"}]}'`

  return (
    <>
      <PageHeader
        title="Agents"
        description="An agent's grants are the most that any of its tasks may hold."
        actions={
          <>
            <PauseOrgButton />
            <NewAgentButton />
          </>
        }
      />
      <FilterBar>
        <SearchFilter placeholder="Search agents" />
        <SelectFilter name="state" label="State" options={['active', 'paused', 'revoked']} />
      </FilterBar>
      <DataTable
        label="Agents"
        columns={columns}
        query={query}
        rows={rows}
        rowKey={({ name }) => name}
        rowHref={({ name }) => path(`/agents/${name}`)}
        filtered={Boolean(q || state)}
        empty={
          <EmptyState icon={<Bot />} title="No agents yet" command={command}>
            Create one here, or with an admin key:
          </EmptyState>
        }
      />
    </>
  )
}
