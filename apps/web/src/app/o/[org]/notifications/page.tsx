export { ChannelsPage as default } from '@/features/notify/channels-page.tsx'

export const metadata = { title: 'Notifications' }
