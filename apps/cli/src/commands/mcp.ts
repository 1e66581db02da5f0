import { UpstreamName } from '@leasegate/contract/gateway'
import { describeFailure, serveLocally } from '@leasegate/relay/mcp'
import { type Command, InvalidArgumentError } from 'commander'
import { ApiError, api, CommandError } from '../client.ts'

function seconds(text: string): number {
  if (!/^\d{1,4}$/.test(text)) throw new InvalidArgumentError('It must be a whole number of seconds.')
  return Number(text)
}

/** `npx -y @modelcontextprotocol/server-filesystem DIR` is `filesystem`. */
function nameFrom(words: string[]): string {
  const runners = /^(?:-.*|(?:.*[/\\])?(?:npx|pnpm|dlx|bunx|uvx|uv|run|pipx|node|python3?)(?:\.exe|\.cmd)?)$/
  const program = words.find((word) => !runners.test(word)) ?? ''
  const base = program.replace(/(?<=.)@[^/]*$|\.\w+$/, '').replace(/.*[/\\]/, '')
  return base.toLowerCase().replace(/^(?:mcp[-_])?(?:server[-_])?|[-_]mcp(?:[-_]server)?$/g, '')
}

function explain(error: unknown, name: string, command: string): CommandError {
  if (error instanceof ApiError && error.status === 404) {
    return new CommandError(`There is no local MCP server named ${name}. Add it under MCP servers, or pass --name.`)
  }
  if (error instanceof CommandError) return error
  const { code, syscall } = error as NodeJS.ErrnoException
  return new CommandError(syscall ? `Cannot start ${command} (${code}).` : `${describeFailure(error)}.`)
}

export default function (command: Command): void {
  command
    .description('Starts an MCP server on this machine, and leases each call that a client makes to it over stdio.')
    .usage('[options] -- COMMAND [ARGS...]')
    .argument('<command...>', 'the server, and its arguments')
    .option('--name <name>', "the server's name in the dashboard (default: taken from the command)")
    .option('--hold <seconds>', 'how long a call may wait for its approval', seconds, 50)
    .action(async (words: [string, ...string[]], options: { name?: string; hold: number }) => {
      const [program, ...args] = words
      const name = options.name ?? nameFrom(words)
      if (!UpstreamName.safeParse(name).success) throw new CommandError("Give the server's name with --name.")
      // The server does not get the key, with which it could ask and settle for itself.
      const { LEASEGATE_KEY: _key, ...env } = process.env as Record<string, string>
      const stop = new AbortController()
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort())
      await serveLocally({
        ...{ api, server: name, command: program, args, env, holdMs: options.hold * 1000, signal: stop.signal },
        onListed({ unreviewed, reviewUrl }) {
          if (unreviewed > 0)
            console.error(
              `Leasegate: ${name} has ${unreviewed} ${unreviewed === 1 ? 'item' : 'items'} to review: ${reviewUrl}`,
            )
        },
      }).catch((error: unknown) => Promise.reject(explain(error, name, program)))
    })
}
