import { RulesPage } from '@/features/machines/rules-page.tsx'

export const metadata = { title: 'Coding rules' }

export default RulesPage
