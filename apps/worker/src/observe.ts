import type { Database } from '@leasegate/db'
import type { JobHandler } from '@leasegate/jobs'
import { Gauge, Histogram, type Telemetry } from '@leasegate/telemetry'

/** Read from the global tables at each scrape. Every worker reports the same values. */
const gauges: Record<string, [help: string, query: string]> = {
  leasegate_unknown_outcomes: ['Actions that wait for reconciliation', 'SELECT sum(unknowns) FROM heads'],
  leasegate_overdue_seconds: [
    'Age of the oldest deadline that has not been written down',
    'SELECT extract(epoch FROM now() - min(due_at)) FROM heads WHERE due_at < now()',
  ],
  leasegate_broken_chains: ['Logs that do not verify', 'SELECT count(fault) FROM checked_chains'],
  leasegate_database_bytes: ['Size of the database', 'SELECT pg_database_size(current_database())'],
}

/** Registers the worker's metrics, and returns the handlers with timing around them. */
export function observe(handlers: JobHandler[], database: Database, { registry, trace }: Telemetry): JobHandler[] {
  const registers = registry ? [registry] : []
  for (const [name, [help, query]] of Object.entries(gauges)) {
    new Gauge({
      name,
      help,
      registers,
      async collect() {
        const [row] = await database.global.$queryRawUnsafe<{ n: number }[]>(
          `SELECT coalesce((${query}), 0)::float8 AS n`,
        )
        this.set(row?.n ?? 0)
      },
    })
  }
  const seconds = new Histogram({
    name: 'leasegate_job_seconds',
    help: 'Time that jobs ran',
    labelNames: ['task', 'failed'],
    buckets: [0.01, 0.1, 1, 10, 60],
    registers,
  })
  return handlers.map((handler) => ({
    ...handler,
    async run(payload) {
      const work = { name: handler.job.name, startedAt: Date.now(), failed: true }
      const stop = seconds.startTimer({ task: work.name })
      try {
        await handler.run(payload)
        work.failed = false
      } finally {
        stop({ failed: String(work.failed) })
        trace?.(work)
      }
    },
  }))
}
