'use client'

import { useMutation } from '@tanstack/react-query'
import { BellRing, Mail } from 'lucide-react'
import { type Outputs, useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { Button, toast } from '@/ui'
import { useTopics } from './parts.tsx'
import { subscribeDevice, useDevice } from './use-push.ts'

export type Channels = Outputs['notify']['channels']

/** One press for each way to reach this person that is possible here and not yet set up. */
export function OwnChannelButtons({ items, canMail, quiet }: Channels & { quiet?: boolean }) {
  const create = useMutation(useTRPC().notify.createOwn.mutationOptions(useRefresh()))
  const { suggested: topics } = useTopics(true)
  const device = useDevice()
  const push = useMutation({
    mutationFn: async () => create.mutateAsync({ kind: 'push', topics, ...(await subscribeDevice()) }),
    onError: toast.error,
  })
  const working = items.filter((channel) => channel.own && !channel.disabledReason)
  const isHere = working.some(({ fingerprint }) => fingerprint && fingerprint === device?.fingerprint)
  return (
    <>
      {canMail && !items.some(({ own, kind }) => own && kind === 'email') && (
        <Button
          icon={<Mail />}
          disabled={create.isPending}
          onClick={() => create.mutate({ kind: 'email', topics }, { onError: toast.error })}
        >
          Email me
        </Button>
      )}
      {device && !device.obstacle && !isHere && (
        <Button
          variant={quiet ? 'secondary' : 'primary'}
          icon={<BellRing />}
          loading={push.isPending}
          onClick={() => push.mutate()}
        >
          Notify this device
        </Button>
      )}
    </>
  )
}
