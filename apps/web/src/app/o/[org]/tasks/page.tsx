import { TasksPage } from '@/features/tasks/tasks-page.tsx'

export const metadata = { title: 'Tasks' }

export default function Page() {
  return <TasksPage />
}
