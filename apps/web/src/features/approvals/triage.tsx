'use client'

import { MAX_BATCH } from '@leasegate/contract'
import { useQuery } from '@tanstack/react-query'
import { ArrowUpRight } from 'lucide-react'
import { useEffect, useState } from 'react'
import { Review, Summary } from '@/features/actions/review.tsx'
import { ActionSentence } from '@/features/actions/sentence.tsx'
import { OrgLink } from '@/features/shell/links.tsx'
import { useHotkeys } from '@/features/shell/use-hotkeys.ts'
import { useTRPC } from '@/trpc/client.tsx'
import { useViewer } from '@/trpc/viewer.tsx'
import { buttonClass, Kbd, Loaded, toast } from '@/ui'
import { groupRequests, type Request, RequestList } from './request-list.tsx'
import { Several } from './several.tsx'

const shortcuts = { 'J K': 'move', A: 'approve', R: 'reject', X: 'select' }

function useWideScreen(): boolean {
  const [wide, setWide] = useState(false)
  useEffect(() => {
    const query = matchMedia('(min-width: 64rem)')
    query.onchange = () => setWide(query.matches)
    setWide(query.matches)
    return () => {
      query.onchange = null
    }
  }, [])
  return wide
}

/** The list beside the request in hand. That request changes only when this person moves on or decides it. */
export function Triage({ requests, selectable }: { requests: Request[]; selectable: boolean }) {
  const wide = useWideScreen()
  const canTick = useViewer().can('approve') && selectable
  const groups = groupRequests(requests)
  const ordered = groups.flatMap((group) => group.requests)
  const [current, setCurrent] = useState(ordered[0]?.id)
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set())
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set())
  const index = ordered.findIndex(({ id }) => id === current)
  const chosen = ordered.filter(({ id }) => ticked.has(id))

  function show(request: Request | undefined) {
    if (!request) return
    setCurrent(request.id)
    const group = groups.find(({ requests: members }) => members.includes(request))
    if (group?.flood) setUnfolded(new Set(unfolded).add(group.key))
    document.getElementById(request.id)?.scrollIntoView({ block: 'nearest' })
  }

  function tick(actions: { id: string }[], on: boolean) {
    const next = new Set(chosen.map(({ id }) => id))
    for (const { id } of actions) next[on ? 'add' : 'delete'](id)
    if (next.size > MAX_BATCH) toast.error(`At most ${MAX_BATCH} requests can be decided together.`)
    setTicked(new Set([...next].slice(0, MAX_BATCH)))
  }

  useHotkeys({
    j: () => show(ordered[index + 1]),
    k: () => show(ordered[Math.max(0, index - 1)]),
    x: () => canTick && current && tick([{ id: current }], !ticked.has(current)),
  })

  return (
    <div className="grid grid-cols-1 gap-8 lg:grid-cols-[18rem_minmax(0,1fr)]">
      <div className="lg:sticky lg:top-4 lg:self-start">
        <div className="overflow-y-auto rounded-lg border shadow-card lg:max-h-[calc(100dvh-18rem)]">
          <RequestList
            groups={groups}
            current={current}
            ticked={canTick ? ticked : undefined}
            unfolded={unfolded}
            onShow={setCurrent}
            onTick={tick}
            onFold={(key) => setUnfolded(unfolded.symmetricDifference(new Set([key])))}
          />
        </div>
        {chosen.length > 0 ? (
          <Several
            actions={chosen}
            onDone={() => {
              setTicked(new Set())
              if (current && ticked.has(current)) show(ordered.find(({ id }) => !ticked.has(id)))
            }}
          />
        ) : (
          <p className="mt-3 flex flex-wrap gap-x-2.5 gap-y-1.5 text-muted text-xs max-lg:hidden">
            {Object.entries(shortcuts).map(([key, meaning]) => (
              <span key={key} className="flex items-center gap-1">
                <Kbd>{key}</Kbd> {meaning}
              </span>
            ))}
          </p>
        )}
      </div>
      {wide && current && <InHand id={current} onDecided={() => show(ordered[index + 1] ?? ordered[index - 1])} />}
    </div>
  )
}

function InHand({ id, onDecided }: { id: string; onDecided: () => void }) {
  return (
    <article aria-label="Request" className="flex min-w-0 flex-col">
      <Loaded query={useQuery(useTRPC().actions.get.queryOptions({ id }))}>
        {(story) => (
          <>
            <div className="mb-5 flex items-start justify-between gap-4">
              <div className="min-w-0">
                <h2 className="font-semibold text-lg leading-snug tracking-tight">
                  <ActionSentence action={story.action} />
                </h2>
                <Summary story={story} />
              </div>
              <OrgLink
                to={`/actions/${id}`}
                aria-label="Open its page"
                className={buttonClass({ variant: 'ghost', size: 'icon' })}
              >
                <ArrowUpRight />
              </OrgLink>
            </div>
            <Review story={story} onDecided={onDecided} />
          </>
        )}
      </Loaded>
    </article>
  )
}
