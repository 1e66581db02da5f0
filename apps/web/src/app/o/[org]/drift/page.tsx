import { CasesPage } from '@/features/drift/cases-page.tsx'

export const metadata = { title: 'Drift' }

export default function Page() {
  return <CasesPage />
}
