import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CirclePause,
  CircleSlash,
  CircleX,
  Clock,
  Hand,
  KeyRound,
  type LucideIcon,
  ThumbsUp,
  TimerOff,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from './cn.ts'

export const tones = {
  neutral: 'bg-hover text-muted',
  accent: 'bg-accent-soft text-accent',
  success: 'bg-success-soft text-success',
  warning: 'bg-warning-soft text-warning',
  danger: 'bg-danger-soft text-danger',
}

export type Tone = keyof typeof tones

type BadgeProps = { tone?: Tone; icon?: ReactNode; className?: string; children: ReactNode }

export function Badge({ tone = 'neutral', icon, className, children }: BadgeProps) {
  return (
    <span
      className={cn(
        'inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded-md px-1.5 align-middle font-medium text-xs [&_svg]:size-3 [&_svg]:stroke-[2.25]',
        tones[tone],
        className,
      )}
    >
      {icon}
      {children}
    </span>
  )
}

const states: Record<string, [Tone, LucideIcon]> = {
  allow: ['success', CircleCheck],
  ask: ['warning', Hand],
  deny: ['danger', Ban],
  pending: ['warning', Clock],
  approved: ['accent', ThumbsUp],
  leased: ['accent', KeyRound],
  succeeded: ['success', CircleCheck],
  failed: ['danger', CircleX],
  denied: ['danger', Ban],
  rejected: ['danger', CircleX],
  unknown: ['warning', CircleHelp],
  unreported: ['neutral', CircleDashed],
  cancelled: ['neutral', CircleSlash],
  expired: ['neutral', TimerOff],
  active: ['success', CircleDot],
  paused: ['warning', CirclePause],
  completed: ['neutral', CircleCheck],
  revoked: ['danger', Ban],
}

/** A decision, or the state of an action, task, agent or key: always as word, icon and colour together. */
export function StateBadge({ state }: { state: string }) {
  const [tone, Icon] = states[state] ?? ['neutral', CircleDashed]
  return (
    <Badge tone={tone} icon={<Icon />}>
      {state.charAt(0).toUpperCase() + state.slice(1)}
    </Badge>
  )
}
