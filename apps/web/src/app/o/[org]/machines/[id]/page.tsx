import { MachinePage } from '@/features/machines/machine-page.tsx'

export const metadata = { title: 'Machine' }

export default MachinePage
