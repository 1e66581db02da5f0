export { formatCost } from '@leasegate/contract/money'

const units = [
  ['y', 365 * 86_400_000],
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
] as const

/** The largest whole unit: "3h". */
export function formatDuration(ms: number): string {
  const [unit, size] = units.find(([, unitMs]) => ms >= unitMs) ?? ['s', 1000]
  return `${Math.floor(ms / size)}${unit}`
}

export function formatRelative(atMs: number, nowMs: number): string {
  if (Math.abs(atMs - nowMs) < 10_000) return atMs - nowMs > 2000 ? 'in seconds' : 'just now'
  return atMs > nowMs ? `in ${formatDuration(atMs - nowMs)}` : `${formatDuration(nowMs - atMs)} ago`
}

export function formatNumber(value: number | bigint): string {
  return value.toLocaleString('en-US')
}

/** "1 call", "2,000 calls". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`
}
