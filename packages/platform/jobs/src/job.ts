import type { z } from 'zod'

/** Each queue has slots of its own, so that slow work of one kind never holds up another. */
export const QUEUES = {
  /** Short, and touches only our database: expiry, and finding due work. */
  deadlines: { concurrency: 8, lockMs: 10_000 },
  /** Waits on a mail server, a push service or a webhook. */
  deliveries: { concurrency: 32, lockMs: 30_000 },
  /** Waits on a user's service: probes and scans. */
  lookups: { concurrency: 16, lockMs: 30_000 },
  /** May take minutes: imports, replays, retention. A running job renews its lock, so a killed one is soon taken up. */
  bulk: { concurrency: 2, lockMs: 30_000 },
} as const

export type QueueName = keyof typeof QUEUES

export interface Job<Payload> {
  name: string
  queue: QueueName
  /** Ids only. Queues are shared by all organizations and may be lost, so the facts stay in rows. */
  payload: z.ZodType<Payload>
  /** Tries in all, with exponential backoff from one second. One by default. */
  attempts?: number
}

export interface JobHandler {
  job: Job<unknown>
  /** Runs the job on this period, once for all workers, with `{}` as its payload. */
  everyMs?: number
  run(payload: unknown): Promise<unknown>
}

export const defineJob = <Payload>(job: Job<Payload>): Job<Payload> => job

/** A job can run twice (a worker may die after its work is done), so `run` must be safe to repeat. */
export const handle = <Payload>(
  job: Job<Payload>,
  run: (payload: Payload) => Promise<unknown>,
  { everyMs }: { everyMs?: number } = {},
): JobHandler => ({ job, everyMs, run: (payload) => run(job.payload.parse(payload)) })

const TURN_MS = 5000

/**
 * Repeats `step` while it says that there is more, for a few seconds. What is left waits for the job to be found due
 * again, behind the others, so that one organization's backlog cannot keep a slot.
 */
export async function takeTurn(step: () => Promise<boolean>): Promise<void> {
  const endsAt = performance.now() + TURN_MS
  while ((await step()) && performance.now() < endsAt);
}
