import { cn, formatCost, Tooltip } from '@/ui'

export type Layer<Key> = { key: Key; label: string /** A text colour, which the marks take on. */; colour: string }

type ChartProps<Key extends string> = {
  label: string
  points: (Record<Key, number> & { startsAt: Date })[]
  layers: Layer<Key>[]
  daily: boolean
  /** The values are costs, in this currency's smallest unit. */
  currency?: string
  className?: string
}

/** The least round number at or above `value` whose half is a whole number. */
function ceiling(value: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(value)))
  return Math.max(1, Math.ceil(value / step)) * step
}

function Swatch({ colour }: { colour: string }) {
  return <span className={cn('inline-block size-2 rounded-xs bg-current', colour)} />
}

/** Stacked bars over time. A screen reader gets the same figures as a table. */
export function BarChart<Key extends string>({ label, points, layers, daily, currency, className }: ChartProps<Key>) {
  const sum = (point: Record<Key, number>, upTo = layers.length) =>
    layers.slice(0, upTo).reduce((total, { key }) => total + point[key], 0)
  const top = ceiling(Math.max(1, ...points.map((point) => sum(point))))
  const percent = (value: number) => `${(value / top) * 100}%`
  const when = new Intl.DateTimeFormat(
    undefined,
    daily ? { month: 'short', day: 'numeric', timeZone: 'UTC' } : { hour: 'numeric', minute: '2-digit' },
  )
  const ticks = [points[0], points[Math.floor(points.length / 2)], points.at(-1)]

  return (
    <figure className="relative">
      <div aria-hidden className="grid grid-cols-[2.25rem_1fr] gap-x-2.5 gap-y-1.5 text-[11px] text-muted tabular-nums">
        <div className="-my-2 flex flex-col justify-between text-right leading-4">
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{formatCost(value, currency, 'compact')}</span>
          ))}
        </div>
        <div
          className={cn(
            'relative flex h-44 border-y before:absolute before:inset-x-0 before:top-1/2 before:border-t',
            className,
          )}
        >
          {points.map((point) => (
            <Tooltip
              key={point.startsAt.getTime()}
              content={
                <>
                  <p className="mb-0.5 font-medium">{when.format(point.startsAt)}</p>
                  {layers.map(({ key, label: name, colour }) => (
                    <p key={key} className="flex items-center gap-1.5">
                      <Swatch colour={colour} /> {name}{' '}
                      <span className="ml-auto pl-4 tabular-nums">{formatCost(point[key], currency)}</span>
                    </p>
                  ))}
                </>
              }
            >
              <div className="relative min-w-0 flex-1 hover:bg-hover/60">
                <svg aria-hidden className="-scale-y-100 mx-auto h-full w-[70%] max-w-10">
                  {layers.map(({ key, colour }, index) => (
                    <rect
                      key={key}
                      y={percent(sum(point, index))}
                      width="100%"
                      height={percent(point[key])}
                      rx="1.5"
                      className={cn('fill-current', colour)}
                    />
                  ))}
                </svg>
              </div>
            </Tooltip>
          ))}
        </div>
        <div className="col-start-2 flex justify-between">
          {ticks.map((point) => point && <span key={point.startsAt.getTime()}>{when.format(point.startsAt)}</span>)}
        </div>
      </div>
      <div className="sr-only">
        <table aria-label={label}>
          <tbody>
            {points.map((point) => (
              <tr key={point.startsAt.getTime()}>
                <th scope="row">{when.format(point.startsAt)}</th>
                <td>
                  {layers.map(({ key, label: name }) => `${name} ${formatCost(point[key], currency)}`).join(', ')}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </figure>
  )
}
