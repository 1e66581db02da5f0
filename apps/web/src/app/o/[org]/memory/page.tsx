import { MemoryPage } from '@/features/memory/memory-page.tsx'

export const metadata = { title: 'Memory' }

export default function Page() {
  return <MemoryPage />
}
