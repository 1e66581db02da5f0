import { Problem } from '@leasegate/contract'

const MAX_WAITING = 256

const lines = new Map<string, { last: Promise<unknown>; waiting: number }>()

/**
 * An organization's reads and writes take its head one at a time. Waiting here, and not in Postgres, leaves the pool's
 * connections to other organizations and lets a quarantine go ahead of a flood.
 */
export async function inTurn<Result>(org: string, work: () => Promise<Result>): Promise<Result> {
  const line = lines.get(org) ?? { last: Promise.resolve(), waiting: 0 }
  if (line.waiting >= MAX_WAITING) {
    throw new Problem('RATE_LIMITED', 'Too many reads and writes of memory are waiting.', { retryAfter: 1 })
  }
  lines.set(org, line)
  line.waiting++
  const turn = line.last.then(work, work)
  line.last = turn
  try {
    return await turn
  } finally {
    if (--line.waiting === 0) lines.delete(org)
  }
}
