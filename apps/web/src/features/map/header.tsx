'use client'

import { Download } from 'lucide-react'
import { useOrgPath } from '@/features/shell/use-org-path.ts'
import { buttonClass, LinkTabs, PageHeader } from '@/ui'

const tabs = { '': 'Graph', '/reach': 'Table', '/gaps': 'Gaps', '/changes': 'Changes' }

export function MapHeader() {
  const path = useOrgPath()
  return (
    <>
      <PageHeader
        title="Agent map"
        description="Who can reach what, as it stands now."
        actions={
          <a href={path('/map/snapshot')} download className={buttonClass()}>
            <Download /> Snapshot
          </a>
        }
      />
      <LinkTabs label="Map" tabs={Object.entries(tabs).map(([to, label]) => ({ href: path(`/map${to}`), label }))} />
    </>
  )
}
