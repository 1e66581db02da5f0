import { listOrgs } from '@leasegate/identity'
import { redirect } from 'next/navigation'
import { requireSession } from '@/server/viewer.ts'

export default async function Home() {
  const [first] = listOrgs(await requireSession())
  redirect(first ? `/o/${first.slug}` : '/orgs')
}
