export { ShadowPage as default } from '@/features/policy/shadow-page.tsx'

export const metadata = { title: 'Shadow draft' }
