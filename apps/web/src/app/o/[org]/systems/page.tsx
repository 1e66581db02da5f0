import { SystemsPage } from '@/features/watch/systems-page.tsx'

export const metadata = { title: 'Systems' }

export default SystemsPage
