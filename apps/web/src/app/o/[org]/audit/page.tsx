export { EventsPage as default } from '@/features/history/events-page.tsx'

export const metadata = { title: 'Audit log' }
