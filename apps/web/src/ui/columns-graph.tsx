'use client'

import Link from 'next/link'
import { useState } from 'react'
import { type Tone, tones } from './badge.tsx'
import { cn } from './cn.ts'
import { Untrusted } from './untrusted.tsx'

export type GraphNode = { id: string; label: string; note?: string; href?: string; tone?: Tone }
type Props = {
  label: string
  columns: { title: string; nodes: GraphNode[] }[]
  edges: { from: string; to: string }[]
}

const [WIDTH, HEIGHT, GAP_X, GAP_Y, TOP] = [176, 46, 64, 10, 28]

/** A graph that runs from left to right. Pointing at a node, or focusing it, picks out its neighbours. */
export function ColumnsGraph({ label, columns: all, edges }: Props) {
  const [active, setActive] = useState<string>()
  const columns = all.filter(({ nodes }) => nodes.length > 0)
  const rows = Math.max(...columns.map(({ nodes }) => nodes.length), 1)
  const placed = columns.flatMap(({ nodes }, column) =>
    nodes.map((node, row) => ({ ...node, x: column * (WIDTH + GAP_X), y: TOP + row * (HEIGHT + GAP_Y) })),
  )
  const byId = new Map(placed.map((node) => [node.id, node]))
  const touches = ({ from, to }: Props['edges'][number]) => from === active || to === active
  const near = new Set(edges.filter(touches).flatMap(({ from, to }) => [from, to]))
  const size = { width: columns.length * (WIDTH + GAP_X) - GAP_X / 2, height: TOP + rows * (HEIGHT + GAP_Y) }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide graph must scroll by keyboard
    <section aria-label={label} tabIndex={0} className="-outline-offset-2 max-h-[70dvh] overflow-auto p-4">
      <div className="relative" style={size}>
        <svg aria-hidden="true" className="absolute inset-0" style={size} fill="none">
          {edges.map((edge) => {
            const [from, to] = [byId.get(edge.from), byId.get(edge.to)]
            if (!from || !to) return null
            const isLoop = from.x === to.x
            const [x1, y1, x2, y2] = [
              from.x + WIDTH,
              from.y + HEIGHT / 2,
              to.x + (isLoop ? WIDTH : 0),
              to.y + HEIGHT / 2,
            ]
            const bend = GAP_X / 2
            return (
              <path
                key={`${edge.from} ${edge.to}`}
                d={`M${x1} ${y1}C${x1 + bend} ${y1} ${x2 + (isLoop ? bend : -bend)} ${y2} ${x2} ${y2}${isLoop ? 'm6 -4l-6 4l6 4' : ''}`}
                strokeWidth={touches(edge) ? 2 : 1}
                className={touches(edge) || isLoop ? 'stroke-accent' : 'stroke-line-strong'}
              />
            )
          })}
        </svg>
        {columns.map(({ title }, column) => (
          <div
            key={title}
            className="absolute font-medium text-muted text-xs"
            style={{ left: column * (WIDTH + GAP_X) }}
          >
            {title}
          </div>
        ))}
        {placed.map(({ id, label, note, href, tone, x, y }) => {
          const props = {
            title: label,
            style: { left: x, top: y, width: WIDTH, height: HEIGHT },
            className: cn(
              'absolute flex flex-col justify-center rounded-lg border bg-surface px-2.5',
              tone && tones[tone],
              near.has(id) && 'border-accent',
            ),
            onPointerEnter: () => setActive(id),
            onPointerLeave: () => setActive(undefined),
            onFocus: () => setActive(id),
            onBlur: () => setActive(undefined),
            children: (
              <>
                <Untrusted text={label} className="truncate font-medium" />
                {note && <Untrusted text={note} className={cn('truncate text-xs', !tone && 'text-muted')} />}
              </>
            ),
          }
          return href ? <Link key={id} href={href} prefetch={false} {...props} /> : <div key={id} {...props} />
        })}
      </div>
    </section>
  )
}
