export { VersionPage as default } from '@/features/policy/version-page.tsx'

export const metadata = { title: 'Policy version' }
