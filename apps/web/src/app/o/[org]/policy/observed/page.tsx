export { ObservedPage as default } from '@/features/policy/observed-page.tsx'

export const metadata = { title: 'Observed agents' }
