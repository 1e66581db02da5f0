import { createHash, randomUUID } from 'node:crypto'
import { isDefaultRule } from '@leasegate/coding'
import { appendLog, loadSetup, type Pause, type Setup, type State } from '@leasegate/workstation'
import { askInBrowser, synchronize } from '@leasegate/workstation/team'
import ms from 'ms'
import { CommandError } from '../client.ts'

const MAX_PAUSE = '8h'

async function approval({ team }: Setup, command: string): Promise<string> {
  if (!team)
    throw new CommandError(
      'A pause needs approval in the browser, and this machine has no team. Run `leasegate login`.',
    )
  const inputSha256 = createHash('sha256').update(randomUUID()).digest('hex')
  const ask = {
    rule: 'pause',
    why: 'A person wants to pause the guard.',
    host: 'leasegate',
    tool: 'pause',
    command,
    inputSha256,
  }
  const answer = await askInBrowser(team.enrolment, ask, Date.now() + ms('15m'), (url) =>
    console.error(`Waiting for approval at ${url}`),
  )
  if (answer.decision !== 'allow')
    throw new CommandError(answer.decision === 'ask' ? 'Nobody approved the pause in time.' : answer.message)
  return answer.id
}

export async function pause(state: State, duration: string, rule = '*'): Promise<Pause> {
  const length = /^\d[\d.]* ?[a-z]+$/.test(duration) ? ms(duration as ms.StringValue) : 0
  if (!(length > 0 && length <= ms(MAX_PAUSE)))
    throw new CommandError(`Give a duration with a unit, such as 30m, of at most ${MAX_PAUSE}.`)
  const enrolment = state.read('machine')
  if (enrolment) await synchronize(state, enrolment)
  const setup = await loadSetup(state, process.cwd())
  const { rules, tightening = [] } = setup.settings
  if (rule === 'guard.tamper') throw new CommandError('guard.tamper cannot be paused. Change the settings yourself.')
  if (
    rule !== '*' &&
    !isDefaultRule(rule) &&
    ![rules, ...tightening].some((file) => file?.rules?.some(({ id }) => id === rule))
  )
    throw new CommandError(`There is no rule "${rule}". \`leasegate hook rules\` lists them.`)
  if (rules?.pause === 'deny') throw new CommandError('The rules do not allow a pause.')

  const subject = `leasegate hook pause ${duration}${rule === '*' ? '' : ` ${rule}`}`
  const action = rules?.pause === 'ask' ? await approval(setup, subject) : undefined
  const added = { rule, until: Date.now() + length, action }
  // Logged first: there must be no pause without a record of it.
  appendLog(state, {
    host: 'leasegate',
    tool: 'pause',
    verdict: 'allow',
    rule: 'pause',
    subject,
    action,
    version: setup.team?.version,
  })
  state.write('pauses', [...setup.pauses.filter((other) => other.rule !== rule), added])
  if (enrolment) await synchronize(state, enrolment)
  return added
}

export function resume(state: State): void {
  state.remove('pauses')
  appendLog(state, {
    host: 'leasegate',
    tool: 'pause',
    verdict: 'allow',
    rule: 'pause',
    subject: 'leasegate hook resume',
  })
}
