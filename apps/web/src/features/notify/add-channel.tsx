'use client'

import type { ChannelInput } from '@leasegate/contract/notify'
import { useMutation } from '@tanstack/react-query'
import { Plus } from 'lucide-react'
import { useState } from 'react'
import { useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { Button, ConfirmDialog, Dialog, DialogFooter, Field, Input, SecretOnce, Segmented } from '@/ui'
import { chosenTopics, kinds, TopicFields } from './parts.tsx'

const destinations = {
  slack: {
    label: 'Incoming webhook URL',
    type: 'url',
    placeholder: 'https://hooks.slack.com/services/…',
    hint: 'It is stored encrypted and never shown again.',
  },
  email: {
    label: 'Address',
    type: 'email',
    placeholder: 'on-call@example.com',
    hint: 'A shared mailbox or a list. People add their own address above.',
  },
  webhook: {
    label: 'URL',
    type: 'url',
    placeholder: 'https://example.com/leasegate',
    hint: 'Messages are signed as Standard Webhooks.',
  },
}

export function SigningSecret({ secret, onClose }: { secret: string | undefined; onClose: () => void }) {
  return (
    <Dialog
      title="Signing secret"
      description="Give it to a Standard Webhooks library to verify each message."
      open={Boolean(secret)}
      onOpenChange={onClose}
    >
      <SecretOnce secret={secret ?? ''} what="secret" />
      <DialogFooter cancel="Done" />
    </Dialog>
  )
}

export function AddChannel({ canMail }: { canMail: boolean }) {
  const create = useMutation(useTRPC().notify.create.mutationOptions(useRefresh()))
  const [kind, setKind] = useState<ChannelInput['kind']>('slack')
  const { label, hint, ...input } = destinations[kind]
  const offered = (['slack', 'email', 'webhook'] as const).map((value) => ({ value, label: kinds[value].label }))

  function add(form: FormData) {
    const [shared, to] = [{ name: String(form.get('name')), topics: chosenTopics(form) }, String(form.get('to'))]
    return create.mutateAsync(kind === 'email' ? { kind, ...shared, address: to } : { kind, ...shared, url: to })
  }

  return (
    <>
      <ConfirmDialog
        wide
        title="Add a channel"
        trigger={<Button icon={<Plus />}>Add channel</Button>}
        confirmLabel="Add"
        onConfirm={add}
      >
        <div>
          <Segmented label="Kind" value={kind} options={offered} onChange={setKind} />
        </div>
        <Field label="Name">
          <Input name="name" required maxLength={100} placeholder="Payments on-call" autoComplete="off" />
        </Field>
        <Field
          label={label}
          hint={hint}
          error={kind === 'email' && !canMail && 'This server cannot send mail until SMTP_URL is set.'}
        >
          <Input key={kind} name="to" required autoComplete="off" {...input} />
        </Field>
        <TopicFields />
      </ConfirmDialog>
      <SigningSecret secret={create.data?.secret} onClose={create.reset} />
    </>
  )
}
