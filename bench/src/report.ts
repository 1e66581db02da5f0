import { markdownTable } from 'markdown-table'

/** One line of the report: what was measured, on both sides, against its target. */
export interface Row {
  readonly work: string
  readonly ours: string
  readonly peer?: string
  /** Ours over the peer's. */
  readonly ratio?: number
  readonly atLeast?: number
  readonly atMost?: number
}

export interface Options {
  /** The length of each timed run. */
  readonly seconds: number
}

/** Every file in `workloads/` has one of these as its default export. It cleans up after itself. */
export type Workload = (options: Options) => Promise<Row[]>

export const figure = (value: number, unit = ''): string =>
  value.toLocaleString('en-US', { maximumSignificantDigits: 3 }) + unit

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN
}

function verdict({ ratio, atLeast, atMost }: Row): string {
  if (ratio === undefined || (atLeast ?? atMost) === undefined) return ''
  const isMet = ratio >= (atLeast ?? 0) && ratio <= (atMost ?? Infinity)
  return `${atLeast === undefined ? `≤ ${atMost}` : `≥ ${atLeast}`}×: ${isMet ? 'met' : 'MISSED'}`
}

/** A Markdown table that also reads well in a terminal. */
export function table(rows: readonly Row[]): string {
  const header = ['Work', 'Leasegate', 'Compared with', 'Ratio', 'Target']
  const body = rows.map((row) => [
    row.work,
    row.ours,
    row.peer ?? '',
    row.ratio ? `${row.ratio.toFixed(2)}×` : '',
    verdict(row),
  ])
  return markdownTable([header, ...body])
}
