// Commands that run together share a few instants, and formatting one costs as much as hashing an event.
const MAX_RECENT = 256
let recent = new Map<number, string>()

export function iso(timeMs: number): string
export function iso(timeMs: number | undefined): string | undefined
export function iso(timeMs: number | undefined): string | undefined {
  if (timeMs === undefined) return undefined
  let text = recent.get(timeMs)
  if (text === undefined) {
    if (recent.size === MAX_RECENT) recent = new Map()
    text = new Date(timeMs).toISOString()
    recent.set(timeMs, text)
  }
  return text
}
