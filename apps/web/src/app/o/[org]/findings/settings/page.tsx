import { WatchSettingsPage } from '@/features/watch/settings-page.tsx'

export const metadata = { title: 'Findings settings' }

export default WatchSettingsPage
