import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { Problem } from '@leasegate/contract'
import { GROUP_CHANNEL, type GroupReport } from '@leasegate/ledger'
import { Counter, Histogram, type Registry, type Telemetry } from '@leasegate/telemetry'
import type { FastifyInstance } from 'fastify'

const DECISIONS = ['allow', 'ask', 'deny']

function countGroups(app: FastifyInstance, registry: Registry): void {
  const registers = [registry]
  const seconds = new Histogram({
    name: 'leasegate_group_seconds',
    help: 'Time to decide and commit a group of commands',
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    registers,
  })
  const commands = new Counter({
    name: 'leasegate_commands_total',
    help: 'Commands, by their answer',
    labelNames: ['result'],
    registers,
  })
  for (const result of [...DECISIONS, 'unavailable']) commands.inc({ result }, 0)

  const onGroup = (message: unknown): void => {
    const { outcomes, durationMs } = message as GroupReport
    const counts: Record<string, number> = {}
    for (const outcome of outcomes) {
      const result = resultOf(outcome)
      counts[result] = (counts[result] ?? 0) + 1
    }
    for (const result in counts) commands.inc({ result }, counts[result])
    seconds.observe(durationMs / 1000)
  }
  subscribe(GROUP_CHANNEL, onGroup)
  app.addHook('onClose', async () => void unsubscribe(GROUP_CHANNEL, onGroup))
}

function resultOf(outcome: GroupReport['outcomes'][number]): string {
  if (!outcome.ok) return outcome.error instanceof Problem && outcome.error.status < 500 ? 'refused' : 'unavailable'
  const { decision = '' } = (outcome.value ?? {}) as { decision?: string }
  return DECISIONS.includes(decision) ? decision : 'other'
}

function countProblems(app: FastifyInstance, registry: Registry): void {
  const problems = new Counter({
    name: 'leasegate_problems_total',
    help: 'Failed requests, by code',
    labelNames: ['code'],
    registers: [registry],
  })
  for (const code of ['INTERNAL', 'UNAVAILABLE', 'RATE_LIMITED']) problems.inc({ code }, 0)
  app.addHook('onError', async (_request, _reply, error) => {
    problems.inc({
      code: error instanceof Problem ? error.code : (error.statusCode ?? 500) < 500 ? 'REQUEST_INVALID' : 'INTERNAL',
    })
  })
}

/** Metrics count groups and failures, so only tracing does work for each request. */
export function observe(app: FastifyInstance, { registry, trace }: Telemetry): void {
  if (registry) {
    countGroups(app, registry)
    countProblems(app, registry)
  }
  if (!trace) return
  app.addHook('onResponse', async ({ id, method, headers, routeOptions: { url } }, { statusCode, elapsedTime }) =>
    trace({
      name: `${method} ${url ?? ''}`,
      startedAt: Date.now() - elapsedTime,
      failed: statusCode >= 500,
      parent: headers.traceparent,
      // The route's pattern, never its address, which may hold a token.
      attributes: {
        'http.request.method': method,
        'http.route': url,
        'http.response.status_code': statusCode,
        'leasegate.request_id': id,
      },
    }),
  )
}
