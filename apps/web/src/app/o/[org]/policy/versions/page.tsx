export { VersionsPage as default } from '@/features/policy/versions-page.tsx'

export const metadata = { title: 'Policy versions' }
