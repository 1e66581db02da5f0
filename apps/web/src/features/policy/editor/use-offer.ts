import { useEffect, useEffectEvent } from 'react'
import { useTRPCClient } from '@/trpc/client.tsx'
import { setUrlFilters, toast, useUrlFilters } from '@/ui'
import type { Draft } from './use-draft.ts'

export type Offer = Draft & { readonly notes: readonly string[] }

/** Fetches the draft that another page has linked to, such as `?action=ID`, once. */
export function useOffer(activeVersion: number, onOffer: (offer: Offer) => void): void {
  const { policy } = useTRPCClient()
  const { action, observed, version, shadow } = useUrlFilters('action', 'observed', 'version', 'shadow')
  const link = action ?? observed ?? version ?? shadow

  const load = useEffectEvent(async (): Promise<Offer> => {
    if (action) return policy.draftForAction.query({ actionId: action })
    if (observed) return policy.draftFromTraffic.query({ agent: observed })
    if (shadow) return { ...(await policy.shadowDraft.query()), notes: ['This is the draft that runs in shadow.'] }
    const { source } = await policy.version.query({ version: Number(version) })
    return { source, baseVersion: activeVersion, notes: [`This is the text of version ${version}.`] }
  })
  const offered = useEffectEvent(onOffer)

  useEffect(() => {
    if (!link) return
    load()
      .then(offered, toast.error)
      .finally(() => setUrlFilters({ action: '', observed: '', version: '', shadow: '' }))
  }, [link])
}
