'use client'

import { useMutation } from '@tanstack/react-query'
import { Plus, Settings2, Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useOrgPath } from '@/features/shell/use-org-path.ts'
import { useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { useViewer } from '@/trpc/viewer.tsx'
import { Button, Checkbox, ConfirmDialog, Field, Input } from '@/ui'

export type Kind = 'mcp' | 'http'
type Existing = {
  name: string
  url?: string
  header?: string
  auth?: string
  timeoutSeconds: number
  passHeaders?: string[]
}

const words = {
  mcp: {
    noun: 'server',
    list: '/mcp',
    url: 'https://mcp.example.com/mcp',
    withoutUrl: 'Leave it empty for a server that people start on their own machines.',
    withoutSecret: 'Leave it empty if the server needs none, or to sign in by OAuth next.',
  },
  http: {
    noun: 'connection',
    list: '/connections',
    url: 'https://api.example.com/v1',
    withoutUrl: 'Leave it empty if nginx or Envoy only asks for decisions.',
    withoutSecret: 'The whole value of the header. Agents never see it.',
  },
}

/** Adds an MCP server or a connection, or changes an `existing` one. */
export function UpstreamDialog({ kind, existing }: { kind: Kind; existing?: Existing }) {
  const trpc = useTRPC()
  const [router, orgPath, { can }] = [useRouter(), useOrgPath(), useViewer()]
  const options = { ...useRefresh(), gcTime: 0 }
  const saveServer = useMutation(trpc.mcp.save.mutationOptions(options))
  const saveConnection = useMutation(trpc.connections.save.mutationOptions(options))
  const { noun, list, url, withoutUrl, withoutSecret } = words[kind]
  const hasSecret = Boolean(existing?.header ?? existing?.auth)
  if (!can('integrations')) return null

  async function save(form: FormData) {
    const field = (name: string) => String(form.get(name) ?? '').trim()
    const kept = form.has('forget') ? null : undefined
    const input = {
      name: existing?.name ?? field('name'),
      isNew: !existing,
      url: field('url') || null,
      credential: field('secret') ? { header: field('header'), value: field('secret') } : kept,
      timeoutSeconds: existing && Number(field('timeout')),
    }
    if (kind === 'mcp') await saveServer.mutateAsync(input)
    else
      await saveConnection.mutateAsync({
        ...input,
        passHeaders: field('pass')
          .split(/[\s,]+/)
          .filter(Boolean),
      })
    if (!existing) router.push(orgPath(`${list}/${input.name}`))
  }

  return (
    <ConfirmDialog
      title={existing ? `Settings of ${existing.name}` : `Add a ${noun}`}
      description={existing && 'A new URL or credential voids its open approvals.'}
      trigger={
        existing ? (
          <Button icon={<Settings2 />}>Settings</Button>
        ) : (
          <Button variant="primary" icon={<Plus />}>
            Add a {noun}
          </Button>
        )
      }
      confirmLabel={existing ? 'Save' : `Add the ${noun}`}
      onConfirm={save}
    >
      {!existing && (
        <Field label="Name" hint={`Lower case. Its operations will be ${kind}.NAME.…`}>
          <Input name="name" required maxLength={40} autoCapitalize="none" autoComplete="off" />
        </Field>
      )}
      <Field label="URL" hint={withoutUrl}>
        <Input name="url" type="url" placeholder={url} defaultValue={existing?.url} />
      </Field>
      <Field
        label="Credential"
        hint={hasSecret ? 'Leave it empty to keep the stored one. A new URL needs it again.' : withoutSecret}
      >
        <Input name="secret" type="password" placeholder="Bearer …" autoComplete="new-password" />
      </Field>
      <Field label="Sent in the header">
        <Input name="header" required defaultValue={existing?.header ?? 'Authorization'} />
      </Field>
      {hasSecret && <Checkbox name="forget" label="Remove the stored credential" />}
      {existing && (
        <Field label="Time-out of a call, in seconds">
          <Input name="timeout" type="number" required min={1} max={1800} defaultValue={existing.timeoutSeconds} />
        </Field>
      )}
      {existing?.passHeaders && (
        <Field label="Other headers to pass on" hint="Such as an API's version header. Rules see them in args.headers.">
          <Input name="pass" defaultValue={existing.passHeaders.join(', ')} />
        </Field>
      )}
    </ConfirmDialog>
  )
}

export function RemoveUpstream({ kind, name }: { kind: Kind; name: string }) {
  const trpc = useTRPC()
  const [router, orgPath, { can }, { onSuccess }] = [useRouter(), useOrgPath(), useViewer(), useRefresh()]
  const removeServer = useMutation(trpc.mcp.remove.mutationOptions())
  const removeConnection = useMutation(trpc.connections.remove.mutationOptions())
  if (!can('integrations')) return null
  return (
    <ConfirmDialog
      danger
      title={`Remove ${name}`}
      description="Agents can no longer call it. Its credential is deleted, and its open approvals are voided."
      trigger={<Button size="icon" variant="ghost" aria-label={`Remove ${name}`} icon={<Trash2 />} />}
      confirmLabel={`Remove the ${words[kind].noun}`}
      onConfirm={async () => {
        await (kind === 'mcp'
          ? removeServer.mutateAsync({ server: name })
          : removeConnection.mutateAsync({ connection: name }))
        router.push(orgPath(words[kind].list))
        void onSuccess()
      }}
    />
  )
}
