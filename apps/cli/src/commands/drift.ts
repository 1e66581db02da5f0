import { createReadStream, readFileSync } from 'node:fs'
import { pipeline } from 'node:stream'
import { describeRule, MIN_SAMPLES } from '@leasegate/contract/drift'
import { visible } from '@leasegate/contract/hidden-characters'
import { Comparison, emptySummary, freeze, learn, type Report, type Summary } from '@leasegate/drift-engine'
import type { Command } from 'commander'
import split from 'split2'
import { CommandError, jsonOption, print } from '../client.ts'

const exitCodes = { clean: 0, drift: 1, insufficient: 2 }

interface Options {
  baseline?: string
  live: string
  schema?: string
  invariant?: string[]
  request?: boolean
  json?: boolean
}

/** Calls `take` with each payload of a JSON Lines file. What it throws is reported with the line. */
async function eachLine(path: string, take: (text: string) => void): Promise<void> {
  let number = 0
  // A failure to read also ends the loop, with its error.
  for await (const line of pipeline(createReadStream(path), split(/\r\n?|\n/), () => {}) as AsyncIterable<string>) {
    number++
    // A byte-order mark counts as white space.
    const text = line.trim()
    try {
      if (text) take(text)
    } catch (error) {
      const cause = /[\0\uFFFD]/.test(text) ? 'the file is not UTF-8' : (error as Error).message
      throw new Error(`${path}, line ${number}: ${cause}. Give one JSON payload on each line, in UTF-8.`)
    }
  }
}

async function learnFrom(path: string): Promise<Summary> {
  const summary = emptySummary()
  await eachLine(path, (text) => learn(summary, [JSON.parse(text)]))
  return freeze(summary)
}

async function check({ baseline, live, schema, invariant = [], request }: Options): Promise<Report> {
  if (!baseline && !schema) throw new Error('Give --baseline, --schema or both.')
  const comparison = new Comparison(
    baseline ? await learnFrom(baseline) : undefined,
    { schema: schema && JSON.parse(new TextDecoder().decode(readFileSync(schema))), invariants: invariant },
    request ? 'request' : 'response',
  )
  await eachLine(live, (text) => {
    const { detection, reason } = comparison.add(text)
    if (detection === 'not_inspected' || detection === 'fault') throw new Error(`not inspected, since ${reason}`)
  })
  return comparison.report()
}

function inWords({ result, samples, findings, added, insufficient }: Report): string {
  const counts = `${samples.live} live payloads, ${samples.baseline} in the baseline`
  const verdicts = {
    clean: `No drift (${counts}).`,
    drift: `Drift (${counts}).`,
    insufficient: `Too few samples to tell (${counts}). Give at least ${MIN_SAMPLES} of each.`,
  }
  const thin = insufficient.filter(Boolean)
  return [
    ...findings.flatMap(({ path, message, calls, firstCall, proposals, class: kind }) => [
      `${kind.padEnd(9)} ${path || 'The payload'} ${message}: ${calls} of ${samples.live}, from payload ${firstCall}`,
      ...proposals
        .slice(0, 2)
        .map(
          ({ rule, confidence }) => `          proposed: ${describeRule(rule)} (confidence ${confidence.toFixed(3)})`,
        ),
    ]),
    ...(added.length > 0 ? [`New fields: ${added.join(', ')}`] : []),
    ...(thin.length > 0 ? [`Seen too seldom to judge: ${thin.join(', ')}`] : []),
    verdicts[result],
  ]
    .map((line) => visible(line))
    .join('\n')
}

export default function (command: Command): void {
  command
    .command('check')
    .description('Compare live payloads with earlier ones, or with a contract')
    .option('--baseline <file>', 'payloads from when all was well (JSON Lines)')
    .requiredOption('--live <file>', 'the payloads to check, oldest first (JSON Lines)')
    .option('--schema <file>', 'a contract (JSON Schema)')
    .option('--invariant <cel>', 'a condition on `body` (repeatable)', (one, all: string[] = []) => [...all, one])
    .option('--request', 'the payloads are requests, whose undeclared fields upstream might ignore')
    .option(...jsonOption)
    .addHelpText(
      'after',
      '\nWorks offline. Exits 0 when clean, 1 on drift, 2 with too few samples or unreadable input.',
    )
    // A mistyped option must not read as "drift".
    .exitOverride((error) => {
      throw Object.assign(error, { exitCode: error.exitCode && exitCodes.insufficient })
    })
    .action(async (options: Options) => {
      const report = await check(options).catch((error: Error) => {
        throw new CommandError(visible(error.message), exitCodes.insufficient)
      })
      print(options, report, inWords)
      process.exitCode = exitCodes[report.result]
    })
}
