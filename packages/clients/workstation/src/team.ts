import { setTimeout as sleep } from 'node:timers/promises'
import type { AskAnswer, AskInput, SignedRules } from '@leasegate/contract/machines'
import { logDays, readDay, today } from './log.ts'
import { type TeamRules, verifyRules } from './signed-rules.ts'
import type { Enrolment, State } from './state.ts'

class Refused extends Error {
  readonly status: number

  constructor(status: number, detail: string | undefined) {
    super(
      status === 401
        ? "This machine's key is revoked. Run `leasegate login` again."
        : (detail ?? `The server answered ${status}.`),
    )
    this.status = status
  }
}

async function send<T>({ url, key }: Enrolment, path: string, body?: unknown, timeoutMs = 8000): Promise<T> {
  const response = await fetch(`${url}/v1/machine/${path}`, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { authorization: `Bearer ${key}`, ...(body !== undefined && { 'content-type': 'application/json' }) },
    // The server refuses a lone surrogate, and one in a path must not hold up the spool for ever.
    body: JSON.stringify(body, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value)),
    redirect: 'error',
    signal: AbortSignal.timeout(Math.max(1, Math.ceil(timeoutMs))),
  }).catch(() => {
    throw new Error(`Leasegate at ${url} cannot be reached.`)
  })
  if (response.ok) return (await response.json()) as T
  const problem = (await response.json().catch(() => ({}))) as { detail?: string }
  throw new Refused(response.status, problem.detail)
}

export async function refreshRules(state: State, enrolment: Enrolment, timeoutMs?: number): Promise<TeamRules> {
  const { token, publicKeys } = await send<SignedRules>(enrolment, 'rules', undefined, timeoutMs)
  const rules = await verifyRules(token, { ...enrolment, publicKeys, verified: undefined })
  if (!rules) throw new Error("The rules do not bear the organization's signature.")
  // A logout or a new login may have happened meanwhile, and must not be undone.
  if (state.read('machine')?.key !== enrolment.key) return rules
  // Keys are added first and never dropped, so that a hook running just now can verify whichever rules it reads.
  if (token !== enrolment.verified)
    state.write('machine', { ...enrolment, publicKeys: { ...enrolment.publicKeys, ...publicKeys }, verified: token })
  state.write('rules', { token })
  return rules
}

/** Even entries of the greatest size then fit in one request. */
const BATCH = 80

/** The log is its own spool. An entry's place in it is its id, so sending one twice stores it once. */
async function uploadLog(state: State, enrolment: Enrolment): Promise<void> {
  const from = state.read('spool') ?? { day: today(), offset: 0 }
  for (const day of logDays(state).filter((each) => each >= from.day)) {
    const lines = readDay(state, day, day === from.day ? from.offset : 0)
    for (let first = 0; first < lines.length; first += BATCH) {
      const batch = lines.slice(first, first + BATCH)
      await send(enrolment, 'log', { entries: batch.map(({ entry, end }) => ({ ...entry, position: end })) })
      state.write('spool', { day, offset: batch.at(-1)?.end ?? 0 })
    }
  }
}

/** Fetches the rules and sends the log. Gives the problem, if there was one. */
export async function synchronize(state: State, enrolment: Enrolment): Promise<string | undefined> {
  try {
    await refreshRules(state, enrolment)
    await uploadLog(state, enrolment)
    state.write('sync', { at: Date.now() })
    return undefined
  } catch (error) {
    const problem = (error as Error).message
    state.write('sync', { at: Date.now(), problem, revoked: error instanceof Refused && error.status === 401 })
    return problem
  }
}

/** Sends what is left of the log, revokes the key and forgets it. Gives whether the key is known to be revoked. */
export async function leave(state: State, enrolment: Enrolment): Promise<boolean> {
  await synchronize(state, enrolment)
  const revoked = await send(enrolment, 'logout', {}).then(
    () => true,
    (error) => error instanceof Refused && error.status === 401,
  )
  state.remove('machine', 'rules', 'sync', 'spool', 'pauses')
  return revoked
}

/** Joins a team, in place of any other. What was logged before stays on this machine. */
export async function enrol(state: State, granted: Omit<Enrolment, 'publicKeys'>): Promise<TeamRules> {
  const enrolment = { ...granted, publicKeys: {} }
  const previous = state.read('machine')
  if (previous) await leave(state, previous)
  const day = today()
  state.remove('pauses', 'sync')
  state.write('spool', { day, offset: logDays(state).includes(day) ? (readDay(state, day).at(-1)?.end ?? 0) : 0 })
  state.write('machine', enrolment)
  return refreshRules(state, enrolment)
}

/**
 * Asks in the browser and waits until `deadline` at the latest. Asking again for the same call rejoins the request,
 * so an approval that comes late serves the agent's next try.
 */
export async function askInBrowser(
  enrolment: Enrolment,
  ask: AskInput,
  deadline: number,
  onOpen: (url: string) => void,
): Promise<AskAnswer> {
  const left = (): number => deadline - Date.now()
  let answer = await send<AskAnswer>(enrolment, 'asks', ask, Math.min(8000, left()))
  if (answer.url && answer.decision === 'ask') onOpen(answer.url)
  while (answer.decision === 'ask' && left() > 500) {
    const wait = Math.min(25, (left() - 400) / 1000)
    try {
      answer = await send<AskAnswer>(enrolment, `asks/${answer.id}`, { wait }, Math.min(left(), wait * 1000 + 5000))
    } catch (error) {
      if (error instanceof Refused && error.status < 429) throw error
      // The server may be restarting, and the request outlives that.
      await sleep(Math.max(0, Math.min(1000, left())))
    }
  }
  return answer
}
