import { ActivityPage } from '@/features/actions/activity-page.tsx'

export const metadata = { title: 'Activity' }

export default function Page() {
  return <ActivityPage />
}
