'use client'

import { ChevronRight } from 'lucide-react'
import type { ActionFacts } from '@/features/actions/sentence.tsx'
import { Cost } from '@/features/controls/cost.tsx'
import { OrgLink } from '@/features/shell/links.tsx'
import type { Outputs } from '@/trpc/client.tsx'
import { Checkbox, cn, plural, Time, Untrusted } from '@/ui'

type Inbox = Outputs['approvals']['inbox']
export type Request = Inbox['items'][number]

/** From this many requests for one operation, an agent's requests fold into one row. */
const FLOOD = 5

export type Group = { key: string; flood: boolean; requests: Request[] }

export function groupRequests(requests: Request[]): Group[] {
  const floodKey = ({ agent, operation }: Request) => `${agent} ${operation}`
  const alike = Map.groupBy(requests, floodKey)
  const groups = Map.groupBy(requests, (request) =>
    (alike.get(floodKey(request))?.length ?? 0) >= FLOOD ? floodKey(request) : request.id,
  )
  return [...groups].map(([key, members]) => ({ key, flood: members.length > 1, requests: members }))
}

type ListProps = {
  groups: Group[]
  current?: string
  /** Absent when these requests cannot be decided together. */
  ticked?: ReadonlySet<string>
  unfolded: ReadonlySet<string>
  onShow: (id: string) => void
  onTick: (actions: ActionFacts[], ticked: boolean) => void
  onFold: (key: string) => void
}

export function RequestList(props: ListProps) {
  return (
    <ul aria-label="Requests" className="divide-y">
      {props.groups.map((group) =>
        group.flood ? (
          <Flood key={group.key} group={group} {...props} />
        ) : (
          group.requests.map((request) => <Row key={request.id} request={request} {...props} />)
        ),
      )}
    </ul>
  )
}

const tickBox = 'shrink-0 py-3 pr-2.5 pl-3.5'

function Flood({ group: { key, requests }, ...list }: ListProps & { group: Group }) {
  const open = list.unfolded.has(key)
  const [agent, operation] = key.split(' ')
  const cost = requests.reduce((sum, request) => sum + request.cost, 0)
  return (
    <li>
      <div
        className={cn(
          'flex hover:bg-subtle',
          !open && requests.some(({ id }) => id === list.current) && 'lg:bg-accent-soft',
        )}
      >
        {list.ticked && (
          <Checkbox
            className={tickBox}
            aria-label={`Select all ${operation} from ${agent}`}
            checked={requests.every(({ id }) => list.ticked?.has(id))}
            onChange={(event) => list.onTick(requests, event.target.checked)}
          />
        )}
        <button
          type="button"
          aria-expanded={open}
          onClick={() => list.onFold(key)}
          className="-outline-offset-2 flex min-w-0 flex-1 items-center gap-2 py-3 pr-3 text-left first:pl-4"
        >
          <span className="min-w-0 flex-1">
            <span className="block truncate font-medium">{operation}</span>
            <span className="block truncate text-muted">
              {plural(requests.length, 'request')} from {agent}
            </span>
            {cost > 0 && (
              <span className="mt-0.5 block text-muted text-xs">
                Together <Cost value={cost} />
              </span>
            )}
          </span>
          <ChevronRight className={cn('text-muted transition-transform', open && 'rotate-90')} />
        </button>
      </div>
      {open && (
        <ul className="ml-3.5 divide-y border-t border-l">
          {requests.map((request) => (
            <Row key={request.id} request={request} {...list} />
          ))}
        </ul>
      )}
    </li>
  )
}

function Row({ request, current, ticked, onShow, onTick }: ListProps & { request: Request }) {
  const { id, agent, operation, resource, cost, expiresAt, given, needed } = request
  return (
    <li
      id={id}
      className={cn(
        'flex animate-appear hover:bg-subtle',
        id === current && 'lg:bg-accent-soft lg:shadow-[inset_2px_0_var(--color-accent-solid)] lg:hover:bg-accent-soft',
      )}
    >
      {ticked && (
        <Checkbox
          className={tickBox}
          aria-label={`Select ${operation} ${resource ?? ''}`}
          checked={ticked.has(id)}
          onChange={(event) => onTick([request], event.target.checked)}
        />
      )}
      <OrgLink
        to={`/actions/${id}`}
        aria-current={id === current || undefined}
        className="-outline-offset-2 min-w-0 flex-1 py-3 pr-3.5 first:pl-4"
        onNavigate={(event) => {
          // A wide screen shows the request beside the list; a phone goes to its page.
          if (!matchMedia('(min-width: 64rem)').matches) return
          event.preventDefault()
          onShow(id)
        }}
      >
        <span className="flex justify-between gap-3 font-medium">
          <span className="truncate">{operation}</span>
          {cost > 0 && (
            <span className="tabular-nums">
              <Cost value={cost} />
            </span>
          )}
        </span>
        {resource && <Untrusted text={resource} className="block truncate text-muted" />}
        <span className="mt-0.5 flex justify-between gap-3 text-muted text-xs">
          <span className="truncate">
            {agent}
            {needed > 1 && ` · ${given} of ${needed}`}
          </span>
          {expiresAt && (
            <span className="whitespace-nowrap">
              expires <Time value={expiresAt} />
            </span>
          )}
        </span>
      </OrgLink>
    </li>
  )
}
