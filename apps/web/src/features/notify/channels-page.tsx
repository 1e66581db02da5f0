'use client'

import { BellRing, Radio } from 'lucide-react'
import { useViewer } from '@/trpc/viewer.tsx'
import { Card, EmptyState, Loaded } from '@/ui'
import { AddChannel } from './add-channel.tsx'
import { ChannelRow } from './channel-row.tsx'
import { type Channels, OwnChannelButtons } from './own-buttons.tsx'
import { NotificationsHeader, useChannels } from './parts.tsx'
import { useDevice } from './use-push.ts'

function OwnChannels(channels: Channels) {
  const { items, canMail } = channels
  const device = useDevice()
  const own = items.filter((channel) => channel.own)
  const here = own.find(({ fingerprint }) => fingerprint && fingerprint === device?.fingerprint)
  const notes = [device?.obstacle, !canMail && 'Email is unavailable until an operator sets SMTP_URL.'].filter(Boolean)
  return (
    <Card
      flush
      title="For you"
      description="Only you see these. You hear of an approval only if you could give it."
      footer={notes.length > 0 && <p className="w-full text-muted text-xs">{notes.join(' ')}</p>}
      actions={<OwnChannelButtons {...channels} />}
    >
      {own.length === 0 ? (
        <EmptyState icon={<BellRing />} title="Nothing reaches you yet">
          Turn on push to approve from your phone, even while Leasegate is closed.
        </EmptyState>
      ) : (
        <ul aria-label="Your channels" className="divide-y">
          {own.map((channel) => (
            <ChannelRow key={channel.id} channel={channel} thisDevice={channel === here} />
          ))}
        </ul>
      )}
    </Card>
  )
}

function SharedChannels({ items, canMail }: Channels) {
  const shared = items.filter((channel) => !channel.own)
  return (
    <Card
      flush
      title="For the organization"
      description="Slack, shared mailboxes and webhooks. Arguments are redacted as in the log."
      actions={<AddChannel canMail={canMail} />}
    >
      {shared.length === 0 ? (
        <EmptyState icon={<Radio />} title="No channels yet">
          Add one to bring approvals and unknown outcomes to where your team already looks.
        </EmptyState>
      ) : (
        <ul aria-label="The organization's channels" className="divide-y">
          {shared.map((channel) => (
            <ChannelRow key={channel.id} channel={channel} />
          ))}
        </ul>
      )}
    </Card>
  )
}

export function ChannelsPage() {
  const { can } = useViewer()
  return (
    <>
      <NotificationsHeader />
      <Loaded query={useChannels()}>
        {(channels) => (
          <div className="space-y-5">
            <OwnChannels {...channels} />
            {can('integrations') && <SharedChannels {...channels} />}
          </div>
        )}
      </Loaded>
    </>
  )
}
