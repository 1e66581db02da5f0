import { DecisionsPage } from '@/features/machines/decisions.tsx'

export const metadata = { title: 'Coding decisions' }

export default DecisionsPage
