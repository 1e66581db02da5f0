'use client'

import { useSyncExternalStore } from 'react'
import { formatRelative } from './format.ts'

const tickMs = 5000

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, tickMs)
  return () => clearInterval(timer)
}

const tick = (): number => Math.floor(Date.now() / tickMs)

/** The time now. The component is drawn again every few seconds. */
export function useNow(): number {
  useSyncExternalStore(subscribe, tick, () => 0)
  return Date.now()
}

/** Relative, with the exact time on hover. */
export function Time({ value, className }: { value: Date | string | number; className?: string }) {
  const date = new Date(value)
  return (
    <time
      suppressHydrationWarning
      dateTime={date.toISOString()}
      title={date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' })}
      className={`whitespace-nowrap tabular-nums ${className ?? ''}`}
    >
      {formatRelative(date.getTime(), useNow())}
    </time>
  )
}
