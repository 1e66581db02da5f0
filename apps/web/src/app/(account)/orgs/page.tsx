import { OrgsPage } from '@/features/account/orgs-page.tsx'

export const metadata = { title: 'Organizations' }

export default OrgsPage
