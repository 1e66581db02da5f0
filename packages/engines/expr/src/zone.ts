import { LRUCache } from 'lru-cache'

interface Zone {
  readonly format: Intl.DateTimeFormat
  minute: number
  offsetMs: number
}

const zones = new LRUCache<string, Zone>({
  max: 500,
  memoMethod: (timeZone) => ({
    format: new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }),
    minute: Number.NaN,
    offsetMs: 0,
  }),
})

/**
 * The instant whose UTC fields are the zone's wall clock. The library's own conversion builds a formatter on every
 * call, and is an hour off around the server's own clock changes. Throws for an unknown zone.
 */
export function wallClock(time: Date, timeZone: string): Date {
  const zone = zones.memo(timeZone)
  const minute = Math.floor(time.getTime() / 60_000)
  if (zone.minute !== minute) {
    const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(zone.format.format(time)) ?? []
    zone.offsetMs = (sign === '+' ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) * 60_000
    zone.minute = minute
  }
  return new Date(time.getTime() + zone.offsetMs)
}
