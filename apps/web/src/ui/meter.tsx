import type { ReactNode } from 'react'
import { cn } from './cn.ts'
import { formatNumber } from './format.ts'

const warnShare = 0.8

type MeterProps = {
  label: string
  value: number
  max: number
  /** Replaces "value of max". */
  detail?: ReactNode
  /** Work in progress, for which nearly full is no warning. */
  progress?: boolean
  className?: string
}

/** Use of a budget or limit: amber from 80%, red when spent. */
export function Meter({ label, value, max, detail, progress, className }: MeterProps) {
  const share = max > 0 ? Math.min(1, value / max) : Number(!progress)
  const fill = progress || share < warnShare ? 'fill-accent-solid' : share < 1 ? 'fill-chart-ask' : 'fill-chart-deny'
  return (
    <div className={cn('min-w-0', className)}>
      <div className="mb-1.5 flex justify-between gap-3 text-xs">
        <span className="truncate">{label}</span>
        <span className="shrink-0 text-muted tabular-nums">
          {detail ?? `${formatNumber(value)} of ${formatNumber(max)}`}
        </span>
      </div>
      <svg
        role="img"
        aria-label={`${label}: ${Math.floor(share * 100)}%`}
        className="h-1.5 w-full rounded-full bg-hover"
      >
        <rect width={`${share * 100}%`} height="100%" rx="3" className={fill} />
      </svg>
    </div>
  )
}
