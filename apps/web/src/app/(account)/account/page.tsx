import { AccountPage } from '@/features/account/account-page.tsx'

export const metadata = { title: 'Account' }

export default AccountPage
