'use client'

import type { Permission } from '@leasegate/contract'
import { createContext, type ReactNode, use, useMemo } from 'react'
import type { Viewer } from '@/server/viewer.ts'
import { ApiProvider } from './client.tsx'

type ViewerValue = Viewer & {
  /** For hiding controls. The server does the enforcing. */
  can: (permission: Permission) => boolean
}

const ViewerContext = createContext<ViewerValue | undefined>(undefined)

export function OrgProvider({ viewer, children }: { viewer: Viewer; children: ReactNode }) {
  const value = useMemo<ViewerValue>(
    () => ({ ...viewer, can: (permission) => viewer.permissions.includes(permission) }),
    [viewer],
  )
  // The key discards the cache when the person or the organization changes.
  return (
    <ApiProvider key={`${viewer.user.id}/${viewer.org.id}`} org={viewer.org.slug}>
      <ViewerContext value={value}>{children}</ViewerContext>
    </ApiProvider>
  )
}

export function useViewer(): ViewerValue {
  const viewer = use(ViewerContext)
  if (!viewer) throw new Error('useViewer needs an OrgProvider above it')
  return viewer
}
