'use client'

import { useMutation } from '@tanstack/react-query'
import { Check, Undo2, X } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import type { Story } from '@/features/actions/story.ts'
import { OwnAnswer } from '@/features/machines/own-answer.tsx'
import { useHotkeys } from '@/features/shell/use-hotkeys.ts'
import { useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { useViewer } from '@/trpc/viewer.tsx'
import { Button, Input, Notice, toast } from '@/ui'
import { CorrectButton } from './correct.tsx'

/** The second half of a double click must not decide the request that has just taken the place of the last one. */
const ARMING_MS = 500

export function DecisionBar({ story, onDecided }: { story: Story; onDecided?: () => void }) {
  const { id, digest, state } = story.action
  const trpc = useTRPC()
  const { user, can } = useViewer()
  const refresh = useRefresh()
  const reason = useRef<HTMLInputElement>(null)
  const [armed, setArmed] = useState(!onDecided)
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS)
    return () => clearTimeout(timer)
  }, [])

  const announce = (message: string, next?: () => void) => ({
    onSuccess() {
      toast.success(message)
      next?.()
      return refresh.onSuccess()
    },
    // The bar may be gone by now, because someone else decided first.
    onError: toast.error,
  })
  const approve = useMutation(trpc.approvals.approve.mutationOptions(announce('Your approval is recorded', onDecided)))
  const reject = useMutation(
    trpc.approvals.reject.mutationOptions(announce('The agent is told that you rejected it', onDecided)),
  )
  const withdraw = useMutation(trpc.approvals.withdraw.mutationOptions(announce('Your approval is withdrawn')))

  const ready = armed && !approve.isPending && !reject.isPending && !withdraw.isPending
  const given = story.approvals.some(({ by }) => by === user.email)
  const { requirements } = story
  const mine = requirements.filter(({ ineligible }) => !ineligible)
  // Once an approver who was removed is back, every approval may be there while the action is still pending.
  const met = requirements.every(({ approvedBy, count }) => approvedBy.length >= count)
  const mayApprove = state === 'pending' && mine.some(({ approvedBy }) => met || !approvedBy.includes(user.email))
  const shown = { id, digest, state: state === 'approved' ? 'approved' : 'pending' } as const
  const onApprove = () => ready && mayApprove && approve.mutate({ id, digest, rules: mine.map(({ rule }) => rule) })
  useHotkeys(onDecided ? { a: onApprove, r: () => reason.current?.focus() } : {})

  if (!can('approve') && mayApprove) return <OwnAnswer actionId={id} digest={digest} />
  if (!can('approve') && given)
    return <Notice className="mt-6">You approved this. The agent’s next try will run.</Notice>
  if (!can('approve')) return <Notice className="mt-6">Your role cannot approve or reject actions.</Notice>
  return (
    <div className="-mx-4 sticky bottom-0 z-10 mt-6 space-y-2 border-t bg-surface px-4 pt-3 pb-[max(0.75rem,env(safe-area-inset-bottom))] sm:mx-0 sm:px-0">
      {!mayApprove && (
        <p className="text-muted">
          {state === 'approved'
            ? 'Approved, and waiting for the agent to take its lease.'
            : given
              ? 'You have approved. It still needs someone else.'
              : requirements[0]?.ineligible}
        </p>
      )}
      <form
        className="flex flex-wrap items-center gap-2"
        onSubmit={(event) => {
          event.preventDefault()
          if (ready) reject.mutate({ ...shown, reason: reason.current?.value.trim() || undefined })
        }}
      >
        <div className="flex flex-1 basis-full items-center gap-2 sm:basis-48">
          <Input
            ref={reason}
            aria-label="Reason for a rejection"
            placeholder="Reason, if you reject"
            maxLength={2000}
            autoComplete="off"
            className="sm:h-9"
            onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
          />
          <CorrectButton story={story} onReject={(input) => reject.mutateAsync({ ...shown, ...input })} />
        </div>
        <Button
          type="submit"
          size="lg"
          icon={<X />}
          disabled={!ready}
          loading={reject.isPending}
          className="max-sm:flex-1"
        >
          Reject
        </Button>
        {given && (
          <Button
            size="lg"
            icon={<Undo2 />}
            disabled={!ready}
            loading={withdraw.isPending}
            className="max-sm:flex-1"
            onClick={() => withdraw.mutate({ id, digest })}
          >
            Withdraw
          </Button>
        )}
        {mayApprove && (
          <Button
            variant="primary"
            size="lg"
            icon={<Check />}
            disabled={!ready}
            loading={approve.isPending}
            className="max-sm:flex-1 sm:px-5"
            onClick={onApprove}
          >
            Approve
          </Button>
        )}
      </form>
    </div>
  )
}
