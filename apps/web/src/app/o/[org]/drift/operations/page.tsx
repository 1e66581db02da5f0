import { OperationsPage } from '@/features/drift/operations-page.tsx'

export const metadata = { title: 'Drift settings' }

export default function Page() {
  return <OperationsPage />
}
