import { GapsPage } from '@/features/map/gaps-page.tsx'

export const metadata = { title: 'Gaps' }

export default function Page() {
  return <GapsPage />
}
