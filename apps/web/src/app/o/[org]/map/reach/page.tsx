import { ReachPage } from '@/features/map/reach-page.tsx'

export const metadata = { title: 'Reach' }

export default function Page() {
  return <ReachPage />
}
