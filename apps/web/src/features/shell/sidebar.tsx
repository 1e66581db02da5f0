'use client'

import { Search } from 'lucide-react'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import { useSyncExternalStore } from 'react'
import { useViewer } from '@/trpc/viewer.tsx'
import { cn, Kbd } from '@/ui'
import { useOrgStatus } from './live.tsx'
import { AccountMenu, OrgSwitcher } from './menus.tsx'
import { type Destination, navigation } from './navigation.ts'
import { useOrgPath } from './use-org-path.ts'

export function useDestinations(): Destination[] {
  const { can } = useViewer()
  return navigation.filter(({ permission }) => !permission || can(permission))
}

export function WaitingCount({ of }: { of: 'pending' | 'unknown' }) {
  const count = useOrgStatus().data?.[of]
  if (!count) return null
  return (
    <span
      data-testid={`${of}-count`}
      className={cn(
        'grid h-4.5 min-w-4.5 place-items-center rounded-full px-1.5 font-semibold text-[11px] tabular-nums leading-none',
        of === 'pending' ? 'bg-accent-solid text-white' : 'bg-warning-soft text-warning',
      )}
    >
      {count > 99 ? '99+' : count}
    </span>
  )
}

const useIsApple = (): boolean =>
  useSyncExternalStore(
    () => () => {},
    () => /Mac|iPad|iPhone/.test(navigator.userAgent),
    () => false,
  )

const row =
  'flex h-9 min-h-9 w-full items-center gap-2.5 rounded-md px-2 font-medium text-muted hover:bg-hover hover:text-fg lg:h-7.5 lg:min-h-6'

export function Sidebar({ onSearch, onNavigate }: { onSearch: () => void; onNavigate?: () => void }) {
  const path = useOrgPath()
  const pathname = usePathname()
  const destinations = useDestinations()
  const current = destinations.findLast((item) =>
    item.path ? `${pathname}/`.startsWith(`${path(item.path)}/`) : pathname === path(''),
  )
  const groups = ['', 'Authority', 'Protect', 'Organization']
    .map((name) => ({ name, items: destinations.filter((item) => item.group === name) }))
    .filter(({ items }) => items.length > 0)

  return (
    <div className="flex h-full flex-col gap-2 p-2.5 pt-3">
      <OrgSwitcher />
      <button
        type="button"
        onClick={onSearch}
        className={cn(row, 'shrink-0 border bg-surface font-normal shadow-card lg:h-8')}
      >
        <Search className="size-3.5" />
        <span className="flex-1 text-left">Search</span>
        <span className="flex max-lg:hidden">
          <Kbd>{useIsApple() ? '⌘K' : 'Ctrl K'}</Kbd>
        </span>
      </button>
      {/* The rows give way on a laptop's screen, so that the last group is not out of sight. */}
      <nav aria-label="Main" className="-mx-1 flex flex-1 flex-col overflow-y-auto p-1">
        {groups.map(({ name, items }) => (
          <div key={name} className="contents">
            {name && <p className="flex h-9 min-h-7 items-end px-2 pb-1 text-muted text-xs">{name}</p>}
            {items.map((item) => (
              <Link
                key={item.path}
                href={path(item.path)}
                prefetch={false}
                onClick={onNavigate}
                aria-current={item === current ? 'page' : undefined}
                className={cn(row, item === current && 'bg-hover text-fg')}
              >
                <item.icon />
                <span className="flex-1 truncate">{item.label}</span>
                {item.path === '/approvals' && <WaitingCount of="pending" />}
                {item.path === '/unknown' && <WaitingCount of="unknown" />}
              </Link>
            ))}
          </div>
        ))}
      </nav>
      <AccountMenu />
    </div>
  )
}
