import { QuarantinePage } from '@/features/memory/quarantine-page.tsx'

export const metadata = { title: 'Quarantine' }

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  return <QuarantinePage id={(await params).id} />
}
