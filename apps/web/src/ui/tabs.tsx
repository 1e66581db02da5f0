'use client'

import Link from 'next/link'
import { usePathname } from 'next/navigation'
import { Tabs as Primitive } from 'radix-ui'
import type { ReactNode } from 'react'
import { cn } from './cn.ts'

const bar = 'mb-5 flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]'
const tab =
  'flex h-9 shrink-0 items-center gap-1.5 border-transparent border-b-2 font-medium text-muted -outline-offset-2 hover:text-fg'

type TabsProps = {
  tabs: { value: string; label: ReactNode; content: ReactNode }[]
  value?: string
  onValueChange?: (value: string) => void
}

export function Tabs({ tabs, value, onValueChange }: TabsProps) {
  return (
    <Primitive.Root value={value} defaultValue={tabs[0]?.value} onValueChange={onValueChange} className="min-w-0">
      <Primitive.List className={bar}>
        {tabs.map((item) => (
          <Primitive.Trigger
            key={item.value}
            value={item.value}
            className={cn(tab, 'aria-selected:border-fg aria-selected:text-fg')}
          >
            {item.label}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      {tabs.map((item) => (
        <Primitive.Content key={item.value} value={item.value} className="outline-none">
          {item.content}
        </Primitive.Content>
      ))}
    </Primitive.Root>
  )
}

/** Tabs that are pages of their own. */
export function LinkTabs({ label, tabs }: { label: string; tabs: { href: string; label: ReactNode }[] }) {
  const pathname = usePathname()
  return (
    <nav aria-label={label} className={bar}>
      {tabs.map((item) => (
        <Link
          key={item.href}
          href={item.href}
          aria-current={item.href === pathname ? 'page' : undefined}
          className={cn(tab, item.href === pathname && 'border-fg text-fg')}
        >
          {item.label}
        </Link>
      ))}
    </nav>
  )
}

type SegmentedProps<T> = {
  label: string
  value: T
  options: readonly { value: T; label: string }[]
  onChange: (value: T) => void
}

/** One choice among a few, all in view. */
export function Segmented<T extends string>({ label, value, options, onChange }: SegmentedProps<T>) {
  return (
    <fieldset aria-label={label} className="inline-flex rounded-lg bg-hover p-0.5">
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className="h-7 whitespace-nowrap rounded-md px-2.5 font-medium text-muted text-xs hover:text-fg aria-pressed:bg-surface aria-pressed:text-fg aria-pressed:shadow-card"
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  )
}
