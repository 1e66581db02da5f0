import { requestLinkPage } from '@/features/auth/request-link-page.tsx'

export const metadata = { title: 'Reset your password' }

export default requestLinkPage('reset')
