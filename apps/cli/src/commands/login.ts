import { spawn } from 'node:child_process'
import { createHash, randomBytes } from 'node:crypto'
import { hostname } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { type ClaimAnswer, confirmationCode } from '@leasegate/contract/machines'
import { enrol } from '@leasegate/workstation/team'
import type { Command } from 'commander'
import { api, CommandError, jsonOption, print, serverUrl } from '../client.ts'
import { userState } from '../hook/place.ts'

const WAIT_MS = 10 * 60_000

function openBrowser(address: string): void {
  const opener = { darwin: 'open', linux: 'xdg-open' }[process.platform as string]
  // The address is printed as well, so it does not matter when there is no browser to open.
  if (opener && process.stderr.isTTY)
    spawn(opener, [address], { stdio: 'ignore', detached: true })
      .on('error', () => {})
      .unref()
}

export default function login(command: Command): void {
  command
    .argument('[url]', "Leasegate's address (default: LEASEGATE_URL)")
    .option('--name <name>', 'what the dashboard calls this machine', hostname())
    .option(...jsonOption)
    .action(async (given: string | undefined, options: { name: string; json?: boolean }) => {
      const url = (given ?? serverUrl()).replace(/\/+$/, '')
      const secret = randomBytes(32).toString('base64url')
      const claim = async () =>
        (await api<ClaimAnswer>('POST', '/v1/machine/enrolment', { url, key: false, json: { secret } })).enrolment
      let granted = await claim()

      const challenge = createHash('sha256').update(secret).digest('hex')
      const address = `${url}/enrol?${new URLSearchParams({ challenge, name: options.name, platform: process.platform })}`
      console.error(
        `Open this address, and check that it shows the code ${confirmationCode(challenge)}:\n\n  ${address}\n`,
      )
      openBrowser(address)
      for (const deadline = Date.now() + WAIT_MS; !granted; granted = await claim()) {
        if (Date.now() > deadline)
          throw new CommandError('Nobody confirmed this machine in time. Run `leasegate login` again.')
        await sleep(1000)
      }

      const { version } = await enrol(userState(), { ...granted, url })
      const { machine, org, member } = granted
      print(
        options,
        { machine, org, member, rulesVersion: version },
        () =>
          `This machine now follows the rules of ${org}, as ${member}. To guard an agent: leasegate hook install claude-code`,
      )
    })
}
