'use client'

import { useMutation, useQuery } from '@tanstack/react-query'
import { useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { useViewer } from '@/trpc/viewer.tsx'
import { Button, CodeBlock, ConfirmDialog, Field, Notice, Select } from '@/ui'
import type { Kind } from './upstream-dialog.tsx'

export function AgentSelect({ label, agents }: { label: string; agents: string[] }) {
  return (
    <Field label={label}>
      <Select name="agent" required>
        {agents.map((agent) => (
          <option key={agent}>{agent}</option>
        ))}
      </Select>
    </Field>
  )
}

/** Offers the rules and the grant that an upstream's operations still lack. */
export function MissingAccess({ evenIfEmpty, ...upstream }: { kind: Kind; upstream: string; evenIfEmpty?: boolean }) {
  const trpc = useTRPC()
  const { can } = useViewer()
  const { data } = useQuery(trpc.upstreamAccess.missing.queryOptions(upstream))
  const addRules = useMutation(trpc.upstreamAccess.addRules.mutationOptions(useRefresh()))
  const grant = useMutation(trpc.upstreamAccess.grant.mutationOptions(useRefresh()))
  if (!data || (!data.operations && !evenIfEmpty)) return null
  const { rules, granted, others } = data
  const pattern = `${upstream.kind}.${upstream.upstream}.*`
  return (
    <>
      {rules && (
        <Notice
          tone="accent"
          title="Some of these have no rule, so they are denied"
          action={
            can('policy') && (
              <ConfirmDialog
                wide
                title="Add rules to the policy"
                description="Reads are allowed, and writes ask a person. You can refine the rules under Policy."
                trigger={<Button size="sm">Add rules</Button>}
                confirmLabel="Activate the policy"
                onConfirm={() => addRules.mutateAsync({ ...upstream, shown: rules })}
              >
                <CodeBlock code={rules} />
              </ConfirmDialog>
            )
          }
        />
      )}
      <Notice
        tone={granted.length > 0 ? 'neutral' : 'accent'}
        title={granted.length > 0 ? `Granted to ${granted.join(', ')}` : `No agent holds a grant for ${pattern}`}
        action={
          can('agents') &&
          others.length > 0 && (
            <ConfirmDialog
              title={`Grant ${pattern}`}
              description="It covers what you add later too. Tasks that are already running keep the grants they have."
              trigger={<Button size="sm">Grant to an agent</Button>}
              confirmLabel="Grant"
              onConfirm={(form) => grant.mutateAsync({ ...upstream, agent: String(form.get('agent')) })}
            >
              <AgentSelect label="Agent" agents={others} />
            </ConfirmDialog>
          )
        }
      />
    </>
  )
}
