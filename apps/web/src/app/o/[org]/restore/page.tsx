export { ReviewPage as default } from '@/features/restore/review-page.tsx'

export const metadata = { title: 'Review the restore' }
