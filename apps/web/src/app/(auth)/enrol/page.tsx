import { listOrgs } from '@leasegate/identity'
import { redirect } from 'next/navigation'
import { Panel } from '@/features/auth/panel.tsx'
import { requireSession } from '@/server/viewer.ts'
import { ButtonLink } from '@/ui'

export const metadata = { title: 'Enrol a machine' }

/** Where `leasegate login` sends a person, before it is known which organization they mean. */
export default async function Page({ searchParams }: { searchParams: Promise<Record<string, string>> }) {
  const orgs = listOrgs(await requireSession())
  const query = new URLSearchParams(await searchParams)
  const addressIn = (slug: string): string => `/o/${slug}/machines/enrol?${query}`
  if (orgs.length <= 1) redirect(orgs[0] ? addressIn(orgs[0].slug) : '/orgs')
  return (
    <Panel title="Enrol a machine" description="Whose rules should it follow?">
      {orgs.map(({ slug, name }) => (
        <ButtonLink key={slug} href={addressIn(slug)} size="lg">
          {name}
        </ButtonLink>
      ))}
    </Panel>
  )
}
