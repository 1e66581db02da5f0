import { SourcesPage } from '@/features/watch/sources-page.tsx'

export const metadata = { title: 'Sources' }

export default SourcesPage
