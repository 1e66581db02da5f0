import { ActionPage } from '@/features/actions/action-page.tsx'

export const metadata = { title: 'Action' }

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params
  return <ActionPage id={id} />
}
