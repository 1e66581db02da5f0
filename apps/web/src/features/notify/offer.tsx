'use client'

import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC } from '@/trpc/client.tsx'
import { useViewer } from '@/trpc/viewer.tsx'
import { Button, Notice } from '@/ui'
import { OwnChannelButtons } from './own-buttons.tsx'
import { useDevice } from './use-push.ts'

/** Nothing is sent to someone who has not asked, so the inbox offers it to each approver whom nothing reaches here. */
export function NotificationOffer({ className }: { className?: string }) {
  const { can, org, user } = useViewer()
  const { data: channels } = useQuery(useTRPC().notify.channels.queryOptions(undefined, { enabled: can('approve') }))
  const device = useDevice()
  const [declined, setDeclined] = useState(false)
  const memory = `notifications-declined:${org.id}:${user.id}`
  if (!channels || !device || declined || localStorage.getItem(memory)) return null
  const isReached = channels.items
    .filter(({ own, disabledReason }) => own && !disabledReason)
    .some(({ kind, fingerprint }) => kind === 'email' || device.obstacle || fingerprint === device.fingerprint)
  if (isReached) return null

  function decline() {
    localStorage.setItem(memory, 'yes')
    setDeclined(true)
  }

  return (
    <Notice
      className={className}
      title="Hear when a request needs you"
      action={
        <div className="flex flex-wrap gap-2">
          <OwnChannelButtons {...channels} quiet />
          <Button variant="ghost" onClick={decline}>
            Not now
          </Button>
        </div>
      }
    >
      {device.obstacle ?? 'Nothing reaches you on this device while the page is closed.'}
    </Notice>
  )
}
