import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Answer, Outcome, SettleInput } from '@leasegate/contract'
import { supervise } from './supervise.ts'
import type { Authority, Dispatched, Exchange, Relayed } from './types.ts'

/** A lease outlasts its call's time-out by this much, so it never needs renewing. */
const SETTLE_SECONDS = 30
const SETTLE_PAUSES_MS = [100, 500, 2000, 5000]
const REMINDER_MS = 5000

const advice: Record<Outcome, string> = {
  succeeded: 'The call itself succeeded, so do not send it again.',
  failed: 'It had no effect, and can be retried.',
  unknown: 'It may have had its effect. Do not send it again: a person will find out what happened.',
}
const FUTILE = 'It had no effect, and a retry will fail too until a person has changed the settings.'

/** Takes one call through its stages: prepare, lease, dispatch, inspect, settle. It never sends anything twice. */
export async function relay<Request, Reply>(
  authority: Authority,
  exchange: Exchange<Request, Reply>,
): Promise<Relayed<Reply>> {
  const prepared = exchange.inspector ? await exchange.inspector.request(exchange.request) : { pass: exchange.request }
  if ('halt' in prepared) return { kind: 'halted', message: prepared.halt }
  const request = prepared.pass

  const answer = await lease(authority, exchange, request)
  exchange.inspector?.decided?.(answer)
  if (!answer.lease) return { kind: 'refused', answer }
  const actionId = answer.id

  const dispatched = await dispatch(authority, exchange, request, answer)
  const result = await inspect(exchange, request, dispatched, actionId)

  // A read changes nothing, whatever became of it.
  const outcome = result.outcome === 'unknown' && answer.effect === 'read' ? 'failed' : result.outcome
  const evidence = 'fault' in result ? { ...result.evidence, fault: result.fault } : result.evidence
  await settle(authority, actionId, { lease: answer.lease.token, outcome, evidence })
  if (!('fault' in result)) return { kind: 'replied', actionId, outcome, reply: result.reply }
  if (result.isHalt) return { kind: 'faulted', actionId, outcome, message: result.fault, isHalt: true }
  const isFutile = outcome === 'failed' && result.isLasting
  const message = `${result.fault.replace(/\.$/, '')}. ${isFutile ? FUTILE : advice[outcome]}`
  return { kind: 'faulted', actionId, outcome, message, isRetryable: outcome === 'failed' && !isFutile }
}

async function lease<Request>(
  authority: Authority,
  exchange: Pick<
    Exchange<Request, unknown>,
    'describe' | 'timeoutMs' | 'holdMs' | 'onWaiting' | 'afterWaiting' | 'signal'
  >,
  request: Request,
): Promise<Answer> {
  const { signal, holdMs, timeoutMs } = exchange
  const leaseSeconds = Math.ceil(timeoutMs / 1000) + SETTLE_SECONDS
  const holdUntil = performance.now() + holdMs
  let answer = await authority.request({ ...exchange.describe(request), leaseSeconds })
  while (answer.decision === 'ask' && performance.now() < holdUntil) {
    exchange.onWaiting?.(answer)
    await authority.waitForDecision(answer.id, Math.min(REMINDER_MS, holdUntil - performance.now()), signal)
    await exchange.afterWaiting?.()
    // An approval is not spent on a caller who has gone: the retry needs it.
    if (signal.aborted) break
    answer = await authority.lease(answer.id, randomUUID())
  }
  return answer
}

async function dispatch<Request, Reply>(
  authority: Authority,
  exchange: Exchange<Request, Reply>,
  request: Request,
  answer: Answer,
): Promise<Dispatched<Reply>> {
  if (exchange.signal.aborted) return { outcome: 'failed', fault: 'The caller left before the request was sent' }
  const caller = exchange.finishWrites && answer.effect === 'write' ? exchange.cancelled : exchange.signal
  const { signal, stop } = supervise(authority, answer, exchange.timeoutMs, caller)
  try {
    const result = await exchange.dispatch(request, { actionId: answer.id, signal })
    return 'fault' in result && signal.aborted ? { ...result, fault: String(signal.reason) } : result
  } catch {
    return { outcome: 'unknown', fault: signal.aborted ? String(signal.reason) : 'The gateway failed during the call' }
  } finally {
    stop()
  }
}

async function inspect<Request, Reply>(
  { inspector }: Exchange<Request, Reply>,
  request: Request,
  dispatched: Dispatched<Reply>,
  actionId: string,
): Promise<Dispatched<Reply>> {
  if (!inspector || 'fault' in dispatched) return dispatched
  const verdict = await inspector
    .reply(dispatched.reply, request, actionId)
    .catch(() => ({ halt: 'The reply could not be inspected. Do not send the call again.', evidence: undefined }))
  if ('pass' in verdict) return { ...dispatched, reply: verdict.pass }
  const evidence = { ...dispatched.evidence, ...verdict.evidence, dispatched: true }
  return { outcome: 'unknown', fault: verdict.halt, isHalt: true, evidence }
}

/** Never throws, since the caller is owed the reply to what has happened. Unsettled, a write lapses into `unknown`. */
async function settle(authority: Authority, id: string, input: SettleInput): Promise<void> {
  for (const pauseMs of [...SETTLE_PAUSES_MS, 0]) {
    try {
      return void (await authority.settle(id, input))
    } catch (error) {
      const { status = 503 } = error as { status?: number }
      if (status < 500 && status !== 429) return
      await sleep(pauseMs)
    }
  }
}
