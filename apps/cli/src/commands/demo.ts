import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { Command } from 'commander'
import { CommandError, jsonOption, print, request, serverUrl } from '../client.ts'
import { fill } from '../demo/agents.ts'

const SLUG = 'demo'
/** A reserved domain, so that no one can receive mail for it. */
const OWNER = 'demo@leasegate.invalid'

export default function demo(command: Command): void {
  command
    .option('--live', 'keep the agents of a new demo at work for half an hour')
    .option(...jsonOption)
    .action(async (options: { live?: boolean; json?: boolean }) => {
      await request('GET', '/readyz', { key: false })
      const { signInUrl, adminKey } = await create()
      const agents = adminKey ? await fill(serverUrl(), adminKey) : undefined
      print(options, { org: SLUG, signInUrl }, () => `The demo organization is ready. Sign in to it: ${signInUrl}`)
      if (options.live) await agents?.keepWorking()
    })
}

/** There is a key only when the organization is new. */
async function create(): Promise<{ signInUrl: string; adminKey?: string }> {
  try {
    return await admin('create-org', SLUG, '--owner', OWNER)
  } catch (error) {
    // Only an earlier demo has made this person. Without one, the first error is the one that matters.
    return admin<{ signInUrl: string }>('sign-in-link', OWNER).catch(() => Promise.reject(error))
  }
}

async function admin<Result>(...args: string[]): Promise<Result> {
  const { stdout } = await promisify(execFile)(process.execPath, [
    process.argv[1] ?? '',
    'admin',
    ...args,
    '--json',
  ]).catch((error: Error & { stderr?: string }) => {
    throw new CommandError(`The demo organization could not be made: ${error.stderr?.trim() || error.message}`)
  })
  return JSON.parse(stdout)
}
