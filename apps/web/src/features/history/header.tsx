'use client'

import { useQuery } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { useOrgPath } from '@/features/shell/use-org-path.ts'
import { useTRPC } from '@/trpc/client.tsx'
import { buttonClass, LinkTabs, Notice, PageHeader } from '@/ui'

export const useChain = () => useQuery(useTRPC().history.chain.queryOptions())

/** A file to save, below `/o/SLUG/audit`. */
export function DownloadLink({ path, small, children }: { path: string; small?: boolean; children: string }) {
  return (
    <a download href={useOrgPath()(`/audit${path}`)} className={buttonClass({ size: small ? 'sm' : 'md' })}>
      <Download />
      {children}
    </a>
  )
}

export function AuditHeader() {
  const path = useOrgPath()
  const fault = useChain().data?.fault
  return (
    <>
      <PageHeader
        title="Audit log"
        description="Every change of authority, in one hash chain that anyone with the public keys can verify offline."
        actions={<DownloadLink path="/export">Export</DownloadLink>}
      />
      <LinkTabs
        label="Audit log"
        tabs={[
          { href: path('/audit'), label: 'Events' },
          { href: path('/audit/signing'), label: 'Signing' },
        ]}
      />
      {fault && (
        <Notice tone="danger" title="The log does not verify" className="mb-5">
          {fault} No checkpoint is signed while this lasts. Export the log as evidence, and compare it with a backup.
        </Notice>
      )}
    </>
  )
}
