export { ProbesPage as default } from '@/features/probes/probes-page.tsx'

export const metadata = { title: 'Probes' }
