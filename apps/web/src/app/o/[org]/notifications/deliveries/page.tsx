export { DeliveriesPage as default } from '@/features/notify/deliveries-page.tsx'

export const metadata = { title: 'Deliveries' }
