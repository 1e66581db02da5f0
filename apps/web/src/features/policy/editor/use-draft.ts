import { useState } from 'react'
import { useViewer } from '@/trpc/viewer.tsx'

export interface Draft {
  readonly source: string
  /** The version that was active when the editing began. */
  readonly baseVersion: number
}

/** The text as the editor holds it. */
export const asEdited = (source: string): string => source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')

/** An unfinished edit. It outlives a reload and a visit to another page, but not the tab. Use it in the browser only. */
export function useDraft(): [Draft | undefined, (draft: Draft | undefined) => void] {
  const { user, org } = useViewer()
  const key = `policy-draft/${user.id}/${org.id}`
  const [draft, setDraft] = useState<Draft | undefined>(
    () => JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? undefined,
  )

  function save(next: Draft | undefined): void {
    setDraft(next)
    if (next) sessionStorage.setItem(key, JSON.stringify(next))
    else sessionStorage.removeItem(key)
  }
  return [draft, save]
}
