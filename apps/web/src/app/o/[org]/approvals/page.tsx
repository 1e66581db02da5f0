import { InboxPage } from '@/features/approvals/inbox-page.tsx'

export const metadata = { title: 'Approvals' }

export default function Page() {
  return <InboxPage />
}
