import { Guide } from '@/features/start/guide.tsx'

export const metadata = { title: 'Getting started' }

export default function Page() {
  return <Guide />
}
