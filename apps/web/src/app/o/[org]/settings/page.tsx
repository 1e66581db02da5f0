import { SettingsPage } from '@/features/organization/settings-page.tsx'

export const metadata = { title: 'Settings' }

export default SettingsPage
