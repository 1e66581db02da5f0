import { UsagePage } from '@/features/organization/usage-page.tsx'

export const metadata = { title: 'Usage' }

export default UsagePage
