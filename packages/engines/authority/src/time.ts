// A group's commands share one instant and mostly one lease term, so the last two answers serve nearly every call.
let recent = { timeMs: Number.NaN, text: '' }
let earlier = recent

export function iso(timeMs: number): string
export function iso(timeMs: number | undefined): string | undefined
export function iso(timeMs: number | undefined): string | undefined {
  if (timeMs === undefined) return undefined
  if (timeMs === earlier.timeMs) return earlier.text
  if (timeMs !== recent.timeMs) [earlier, recent] = [recent, { timeMs, text: new Date(timeMs).toISOString() }]
  return recent.text
}
