import { GraphPage } from '@/features/map/graph-page.tsx'

export const metadata = { title: 'Agent map' }

export default function Page() {
  return <GraphPage />
}
