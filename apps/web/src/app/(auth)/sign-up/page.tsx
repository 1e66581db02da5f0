import { requestLinkPage } from '@/features/auth/request-link-page.tsx'

export const metadata = { title: 'Create an account' }

export default requestLinkPage('sign-up')
