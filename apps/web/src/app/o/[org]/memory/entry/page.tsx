import { EntryPage } from '@/features/memory/entry-page.tsx'

export const metadata = { title: 'Memory entry' }

export default function Page() {
  return <EntryPage />
}
