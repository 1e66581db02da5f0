export { SuggestionsPage as default } from '@/features/policy/suggestions-page.tsx'

export const metadata = { title: 'Policy suggestions' }
