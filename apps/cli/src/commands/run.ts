import { visible } from '@leasegate/contract/hidden-characters'
import { Stage } from '@leasegate/sandbox'
import { type Command, InvalidArgumentError } from 'commander'
import { print } from '../client.ts'
import { type PerformOptions, perform, type Summary, summaryOf } from '../run/perform.ts'
import { makePlan, type PlanOptions } from '../run/plan.ts'
import { duration } from './task.ts'

type Options = PlanOptions & PerformOptions & { workspace: string }

const HELP = `
The exit status is the command's own, or: 77 denied, 75 still waiting for a person, 124 out of time,
125 it could not be run.

Example:
  leasegate run --input data.csv --output sorted.csv -- sort -o sorted.csv data.csv`

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value]

function count(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 to 999999.')
  return Number(text)
}

async function attempt(argv: string[], options: Options): Promise<Summary> {
  const stopped = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(name, () => stopped.abort(new Error(`Stopped by ${name}.`)))
  const stage = new Stage(options.workspace)
  try {
    return await perform(stage, await makePlan(stage, argv, options), options, stopped.signal)
  } finally {
    stage.remove()
  }
}

function inWords({ outcome, backend, stopped, outputs = [], leftOut = [], message }: Summary): string {
  const some = (paths: string[]): string =>
    visible(paths.slice(0, 5).join(', ')) + (paths.length > 5 ? ` and ${paths.length - 5} more` : '')
  const sentences = [
    outcome === 'ran' && (backend === 'none' ? 'Ran without a sandbox.' : `Ran in ${backend}.`),
    stopped && (stopped === 'aborted' ? 'It was stopped.' : `It was stopped at its ${stopped} limit.`),
    leftOut.length > 0 && `Left out ${some(leftOut)}.`,
    outputs.length > 0 && `Wrote ${some(outputs)}.`,
    message,
  ]
  return sentences.filter(Boolean).join(' ')
}

export default function run(command: Command): void {
  command
    .argument('<command...>', 'after --')
    .option('-i, --input <path>', 'a file or folder to copy in; repeatable', collect)
    .option('-o, --output <path>', 'a file or folder to copy back if the command succeeds; repeatable', collect)
    .option('--stdin', "pass this command's input on")
    .option('--workspace <folder>', 'what inputs and outputs are confined to', '.')
    .option('--tool <folder>', 'a host folder to show read-only, with its bin on PATH; repeatable', collect)
    .option('--backend <name>', 'bubblewrap, podman or docker (default: the first that works)')
    .option('--image <image>', 'for Podman or Docker: NAME@sha256:DIGEST, already pulled')
    .option('--no-sandbox', 'run on the copies, but with nothing confining the command')
    .option('--timeout <duration>', 'default 1m', duration, 60_000)
    .option('--memory <MiB>', 'for each process', count, 1024)
    .option('--max-output <KiB>', 'of stdout and stderr together', count, 1024)
    .option('--local', 'take no lease: only the coding rules decide')
    .option('--wait <duration>', 'how long to wait for a person (default: until the approval expires)', duration)
    .option('--idempotency-key <key>', 'a rerun with this key cannot repeat the effect')
    .option('--reason <text>', 'shown to the approver')
    .option('--json', "print one JSON object, with the command's output in it")
    .passThroughOptions()
    .addHelpText('after', HELP)
    .action(async (argv: string[], options: Options) => {
      const summary = await attempt(argv, options).catch(summaryOf)
      if (options.json) print(options, summary, String)
      else console.error(`leasegate: ${inWords(summary)}`)
      process.exitCode = summary.exitCode
    })
}
