import { GroupsPage } from '@/features/members/groups-page.tsx'

export const metadata = { title: 'Approver groups' }

export default GroupsPage
