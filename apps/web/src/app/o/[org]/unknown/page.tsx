import { UnknownPage } from '@/features/unknown/unknown-page.tsx'

export const metadata = { title: 'Unknown outcomes' }

export default function Page() {
  return <UnknownPage />
}
