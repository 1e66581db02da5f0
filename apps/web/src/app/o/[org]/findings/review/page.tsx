import { ReviewPage } from '@/features/watch/findings-page.tsx'

export const metadata = { title: 'News to review' }

export default ReviewPage
