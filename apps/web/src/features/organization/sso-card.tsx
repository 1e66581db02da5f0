'use client'

import { useMutation, useQuery } from '@tanstack/react-query'
import { signInWith } from '@/features/auth/client.ts'
import { type Outputs, useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { useViewer } from '@/trpc/viewer.tsx'
import { Button, Card, CodeBlock, ConfirmDialog, Facts, Field, Input, Loaded, Switch, toast } from '@/ui'

type Sso = Outputs['organization']['sso']

export function SsoCard() {
  const sso = useQuery(useTRPC().organization.sso.queryOptions())
  return (
    <Card
      title="Single sign-on"
      description="Let members sign in with your own OpenID Connect provider."
      actions={sso.data && <ConnectButton {...sso.data} />}
    >
      {(!sso.data || sso.data.connection) && (
        <Loaded query={sso}>{({ connection }) => connection && <Connection {...connection} />}</Loaded>
      )}
    </Card>
  )
}

function ConnectButton({ redirectUri, connection }: Sso) {
  const connect = useMutation(useTRPC().organization.connectSso.mutationOptions(useRefresh()))

  function save(form: FormData) {
    const read = (name: string) => String(form.get(name))
    return connect.mutateAsync({
      issuer: read('issuer'),
      clientId: read('clientId'),
      clientSecret: read('clientSecret'),
    })
  }

  return (
    <ConfirmDialog
      title="OpenID Connect provider"
      description="Register a web application with your provider, and give it this redirect URI."
      trigger={<Button>{connection ? 'Change' : 'Connect a provider'}</Button>}
      confirmLabel="Save"
      onConfirm={save}
    >
      <CodeBlock code={redirectUri} />
      <Field label="Issuer">
        <Input
          name="issuer"
          type="url"
          placeholder="https://login.example.com"
          defaultValue={connection?.issuer}
          required
        />
      </Field>
      <Field label="Client ID">
        <Input name="clientId" autoComplete="off" defaultValue={connection?.clientId} required />
      </Field>
      <Field label="Client secret" hint="Stored encrypted, and never shown again.">
        <Input name="clientSecret" type="password" autoComplete="off" required />
      </Field>
    </ConfirmDialog>
  )
}

function Connection({ issuer, clientId, required, tested }: NonNullable<Sso['connection']>) {
  const trpc = useTRPC()
  const { org } = useViewer()
  const setRequired = useMutation(
    trpc.organization.requireSso.mutationOptions({ ...useRefresh(), onError: toast.error }),
  )
  const disconnect = useMutation(trpc.organization.disconnectSso.mutationOptions(useRefresh()))
  const test = useMutation({ mutationFn: () => signInWith(`sso-${org.slug}`, location.pathname), onError: toast.error })
  return (
    <div className="flex flex-col gap-4">
      <Facts
        items={[
          ['Issuer', issuer],
          ['Client ID', clientId],
        ]}
      />
      <Switch
        label="Require single sign-on"
        hint={
          tested
            ? 'Members who signed in another way are sent to the provider at once.'
            : 'Test the sign-in first, so that you cannot lock yourself out.'
        }
        checked={setRequired.isPending ? setRequired.variables.required : required}
        disabled={!tested}
        onChange={(event) => setRequired.mutate({ required: event.target.checked })}
      />
      <div className="flex gap-2">
        <Button loading={test.isPending} onClick={() => test.mutate()}>
          Test sign-in
        </Button>
        <ConfirmDialog
          danger
          title="Disconnect the provider?"
          description="Members who have no password or passkey will need a sign-in link."
          trigger={<Button disabled={required}>Disconnect</Button>}
          confirmLabel="Disconnect"
          onConfirm={() => disconnect.mutateAsync()}
        />
      </div>
    </div>
  )
}
