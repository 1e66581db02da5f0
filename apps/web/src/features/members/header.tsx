'use client'

import type { ReactNode } from 'react'
import { useViewer } from '@/trpc/viewer.tsx'
import { LinkTabs, PageHeader } from '@/ui'

export function TeamHeader({ title, description, action }: { title: string; description: string; action: ReactNode }) {
  const { org, can } = useViewer()
  const tabs = [
    { href: `/o/${org.slug}/members`, label: 'Members' },
    { href: `/o/${org.slug}/members/groups`, label: 'Approver groups' },
  ]
  return (
    <>
      <PageHeader title={title} description={description} actions={can('administer') && action} />
      <LinkTabs label="Team" tabs={tabs} />
    </>
  )
}
