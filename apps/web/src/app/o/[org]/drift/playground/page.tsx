import { PlaygroundPage } from '@/features/drift/playground-page.tsx'

export const metadata = { title: 'Drift playground' }

export default function Page() {
  return <PlaygroundPage />
}
