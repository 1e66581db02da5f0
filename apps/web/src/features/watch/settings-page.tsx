'use client'

import { type AnalystInput, Priority, type WatchSettings } from '@leasegate/contract/watch'
import { useMutation, useQuery } from '@tanstack/react-query'
import { type Outputs, useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { useViewer } from '@/trpc/viewer.tsx'
import { Button, Card, ConfirmDialog, Facts, Field, Input, Loaded, Meter, Notice, plural, Select, toast } from '@/ui'
import { WatchHeader } from './parts.tsx'

const atOnce: Record<WatchSettings['atOnceFrom'], string> = {
  urgent: 'Urgent findings',
  high: 'High priority and above',
  normal: 'Normal priority and above',
  low: 'All findings',
  none: 'None',
}

function Assessment({ settings }: { settings: WatchSettings }) {
  const save = useMutation(useTRPC().sources.saveSettings.mutationOptions(useRefresh()))
  const submit = (form: FormData) =>
    save.mutateAsync({ staleAfterDays: Number(form.get('days')), atOnceFrom: Priority.parse(form.get('atOnce')) })
  const edit = (
    <ConfirmDialog title="Staleness and alerts" trigger={<Button>Edit</Button>} confirmLabel="Save" onConfirm={submit}>
      <Field label="Days until an inventory is stale">
        <Input name="days" type="number" min={1} max={365} required defaultValue={settings.staleAfterDays} />
      </Field>
      <Field label="Alert at once">
        <Select name="atOnce" defaultValue={settings.atOnceFrom}>
          {Priority.options.map((priority) => (
            <option key={priority} value={priority}>
              {atOnce[priority]}
            </option>
          ))}
        </Select>
      </Field>
    </ConfirmDialog>
  )
  return (
    <Card title="Staleness and alerts" actions={useViewer().can('administer') && edit}>
      <Facts
        items={[
          ['Stale after', `${plural(settings.staleAfterDays, 'day')}. Then verdicts become unknown.`],
          ['Alert at once', `${atOnce[settings.atOnceFrom]}. The rest go in a digest at 08:00 UTC.`],
        ]}
      />
    </Card>
  )
}

function Analysis({ analyst }: Outputs['sources']['analyst']) {
  const { sources } = useTRPC()
  const save = useMutation(sources.setAnalyst.mutationOptions(useRefresh()))
  const remove = useMutation(sources.removeAnalyst.mutationOptions({ ...useRefresh(), onError: toast.error }))
  const submit = (form: FormData) =>
    save.mutateAsync({ ...Object.fromEntries(form), dailyCalls: Number(form.get('dailyCalls')) } as AnalystInput)
  return (
    <Card
      title="News analysis"
      description="A model of your own reads news that names a component. It can set aside what is not critical, and nothing else."
      actions={
        <>
          {analyst && <Button onClick={() => remove.mutate()}>Turn off</Button>}
          <ConfirmDialog
            title="News analysis"
            description="Each call sends your provider one news item and the name and version of the component in it."
            trigger={<Button>{analyst ? 'Change' : 'Turn on'}</Button>}
            confirmLabel="Save"
            onConfirm={submit}
          >
            <Field label="Provider">
              <Select name="provider" defaultValue={analyst?.provider}>
                <option value="anthropic">Anthropic</option>
                <option value="openai-compatible">OpenAI-compatible</option>
              </Select>
            </Field>
            <Field label="Base URL">
              <Input
                name="url"
                type="url"
                required
                placeholder="https://api.anthropic.com/v1"
                defaultValue={analyst?.url}
              />
            </Field>
            <Field label="Model">
              <Input name="model" required defaultValue={analyst?.model} />
            </Field>
            <Field label="API key" hint="It is stored encrypted and never shown again. Give it with every change.">
              <Input name="key" type="password" autoComplete="off" />
            </Field>
            <Field label="Calls a day">
              <Input
                name="dailyCalls"
                type="number"
                min={1}
                max={10_000}
                required
                defaultValue={analyst?.dailyCalls ?? 100}
              />
            </Field>
          </ConfirmDialog>
        </>
      }
    >
      {analyst && (
        <div className="space-y-4">
          <Facts
            items={[
              ['Model', analyst.model],
              ['Address', analyst.url],
            ]}
          />
          <Meter label="Calls today" value={analyst.callsToday} max={analyst.dailyCalls} />
          {analyst.error && (
            <Notice tone="warning">{analyst.error}. Meanwhile news is reported without analysis.</Notice>
          )}
        </div>
      )}
    </Card>
  )
}

export function WatchSettingsPage() {
  const { sources } = useTRPC()
  const enabled = useViewer().can('integrations')
  const settings = useQuery(sources.settings.queryOptions())
  const analyst = useQuery(sources.analyst.queryOptions(undefined, { enabled }))
  return (
    <>
      <WatchHeader />
      <div className="max-w-3xl space-y-5">
        <Loaded query={settings}>{(data) => <Assessment settings={data} />}</Loaded>
        {enabled && <Loaded query={analyst}>{(data) => <Analysis {...data} />}</Loaded>}
      </div>
    </>
  )
}
