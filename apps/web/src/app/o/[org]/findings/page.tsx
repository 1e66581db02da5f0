import { FindingsPage } from '@/features/watch/findings-page.tsx'

export const metadata = { title: 'Findings' }

export default FindingsPage
