import { requestLinkPage } from '@/features/auth/request-link-page.tsx'

export const metadata = { title: 'Sign in with a link' }

export default requestLinkPage('sign-in')
