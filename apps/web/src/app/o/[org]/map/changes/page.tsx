import { ChangesPage } from '@/features/map/changes-page.tsx'

export const metadata = { title: 'Changes' }

export default function Page() {
  return <ChangesPage />
}
