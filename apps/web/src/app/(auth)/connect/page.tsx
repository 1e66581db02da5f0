import { AuthorizationRequest } from '@leasegate/gateway'
import { listOrgs } from '@leasegate/identity'
import { Panel } from '@/features/auth/panel.tsx'
import type { QueryProps } from '@/features/auth/params.ts'
import { Consent } from '@/features/gateway/consent.tsx'
import { requireSession, requireViewer } from '@/server/viewer.ts'
import { OrgProvider } from '@/trpc/viewer.tsx'
import { ButtonLink } from '@/ui'

export const metadata = { title: 'Connect a client' }

/** The authorization endpoint of MCP's OAuth sign-in. A server's address names no organization, so the person does. */
export default async function ConnectPage({ searchParams }: QueryProps) {
  const query = await searchParams
  const { data: request, error } = AuthorizationRequest.safeParse(query)
  if (!request) {
    const description = `Its request is not valid (${error.issues[0]?.path.join('.')}).`
    return <Panel title="This client cannot be connected" description={description} />
  }
  const orgs = listOrgs(await requireSession())
  const slug = orgs.length === 1 ? orgs[0]?.slug : query.org
  if (typeof slug === 'string') {
    return (
      <OrgProvider viewer={await requireViewer(slug)}>
        <Consent request={request} />
      </OrgProvider>
    )
  }
  return (
    <Panel
      title="Connect a client"
      description={orgs.length > 0 ? 'Whose server is it?' : 'You are in no organization yet.'}
    >
      {orgs.map((org) => (
        <ButtonLink key={org.id} size="lg" href={`/connect?${new URLSearchParams({ ...request, org: org.slug })}`}>
          {org.name}
        </ButtonLink>
      ))}
    </Panel>
  )
}
