import { KeysPage } from '@/features/keys/keys-page.tsx'

export const metadata = { title: 'Keys' }

export default function Page() {
  return <KeysPage />
}
