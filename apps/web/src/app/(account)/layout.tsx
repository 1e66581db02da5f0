import type { ReactNode } from 'react'
import { AccountFrame } from '@/features/account/frame.tsx'
import { requireSession } from '@/server/viewer.ts'
import { ApiProvider } from '@/trpc/client.tsx'

export default async function AccountLayout({ children }: { children: ReactNode }) {
  const { user } = await requireSession()
  return (
    <ApiProvider key={user.id}>
      <AccountFrame email={user.email}>{children}</AccountFrame>
    </ApiProvider>
  )
}
