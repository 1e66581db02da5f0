import { Card } from '@/ui'

interface Bin {
  from: number
  baseline: number
  drifted: number
}

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 })
const series = [
  { key: 'baseline', label: 'Baseline', fill: 'fill-chart-accent', swatch: 'bg-chart-accent' },
  { key: 'drifted', label: 'Drifted calls', fill: 'fill-chart-ask', swatch: 'bg-chart-ask' },
] as const

/** Two histograms on one logarithmic axis, which starts and ends at a power of ten. */
export function Distribution({ bins }: { bins: Bin[] }) {
  const tallest = Math.max(...bins.flatMap(({ baseline, drifted }) => [baseline, drifted]))
  const shown = series.filter(({ key }) => bins.some((bin) => bin[key] > 0))
  const peak = (key: keyof Bin): string => compact.format(bins.reduce((a, b) => (b[key] > a[key] ? b : a)).from)
  const decades = bins.filter((_, at) => at % 4 === 0)
  return (
    <Card title="Distribution" description="The share of values by size, on a logarithmic scale.">
      <svg
        role="img"
        aria-label={shown.map(({ key, label }) => `${label}: most values are near ${peak(key)}`).join('. ')}
        viewBox={`0 0 ${bins.length} 1`}
        preserveAspectRatio="none"
        className="h-32 w-full border-b"
      >
        {bins.flatMap((bin, at) =>
          shown.map(({ key, fill }, side) => (
            <rect
              key={`${key} ${bin.from}`}
              className={fill}
              x={at + 0.06 + side * 0.44}
              y={1 - bin[key] / tallest}
              width={0.42}
              height={bin[key] / tallest}
            />
          )),
        )}
      </svg>
      <div aria-hidden className="flex text-muted text-xs tabular-nums">
        {decades.map(({ from }) => (
          <span key={from} className="min-w-0 flex-1 truncate border-l pt-1 pl-1">
            {compact.format(from)}
          </span>
        ))}
      </div>
      <div className="mt-3 flex gap-4 text-xs">
        {shown.map(({ key, label, swatch }) => (
          <span key={key} className="flex items-center gap-1.5">
            <span className={`size-2.5 rounded-sm ${swatch}`} />
            {label}
          </span>
        ))}
      </div>
    </Card>
  )
}
