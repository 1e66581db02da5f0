import { EnrolPage } from '@/features/machines/enrol-page.tsx'

export const metadata = { title: 'Enrol a machine' }

export default EnrolPage
