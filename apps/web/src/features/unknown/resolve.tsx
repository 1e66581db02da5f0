'use client'

import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { Copyable } from '@/features/actions/context.tsx'
import type { ActionFacts } from '@/features/actions/sentence.tsx'
import { Effect } from '@/features/actions/sentence.tsx'
import { useFormatCost } from '@/features/controls/cost.tsx'
import { useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { useViewer } from '@/trpc/viewer.tsx'
import { Button, ConfirmDialog, Facts, Field, Input, Select, Textarea, toast } from '@/ui'

export function ResolveButton({ action }: { action: ActionFacts }) {
  const reconcile = useMutation(useTRPC().actions.reconcile.mutationOptions(useRefresh()))
  const [outcome, setOutcome] = useState('')
  const [cost, setCost] = useState(action.cost)
  const formatCost = useFormatCost()
  if (!useViewer().can('reconcile')) return null

  async function resolve(form: FormData) {
    const succeeded = outcome === 'succeeded'
    await reconcile.mutateAsync({
      id: action.id,
      outcome: succeeded ? 'succeeded' : 'failed',
      cost: succeeded ? Number(form.get('cost')) : undefined,
      evidence: String(form.get('evidence')),
    })
    toast.success(`Resolved as ${outcome}`)
  }

  return (
    <ConfirmDialog
      title="Resolve this outcome"
      description="Look the action up in the system that would have received it. An outcome is resolved once, for good."
      trigger={<Button size="sm">Resolve</Button>}
      confirmLabel="Resolve"
      onConfirm={resolve}
    >
      <div className="rounded-lg border bg-subtle p-3">
        <Facts
          items={Object.entries({
            Action: <Effect action={action} />,
            Idempotency: action.idempotencyKey && <Copyable text={action.idempotencyKey} label="idempotency key" />,
            Held: formatCost(action.cost),
          })}
        />
      </div>
      <Field
        label="Outcome"
        hint={outcome === 'failed' && 'The held budget is released, and an equal write may run again.'}
      >
        <Select required value={outcome} onChange={(event) => setOutcome(event.target.value)}>
          <option value="">Choose…</option>
          <option value="succeeded">Succeeded: it took effect</option>
          <option value="failed">Failed: it certainly had no effect</option>
        </Select>
      </Field>
      {outcome === 'succeeded' && (
        <Field label="Cost to charge" hint={`That is ${formatCost(cost)}.`}>
          <Input
            name="cost"
            type="number"
            required
            min={0}
            step={1}
            defaultValue={cost}
            onChange={({ target }) => setCost(Number(target.value))}
          />
        </Field>
      )}
      <Field label="Evidence" hint="What you saw, and where. It goes into the audit log.">
        <Textarea name="evidence" required maxLength={4000} />
      </Field>
    </ConfirmDialog>
  )
}
