// Scores files of labelled tool calls: node packages/engines/coding/scripts/score.ts FILE...
import { decide, isRight, readCases, stops } from './cases.ts'

const results = process.argv.slice(2).flatMap((file) => readCases(file).map((given) => ({ given, ...decide(given) })))
const wrong = results.filter(({ given, verdict }) => !isRight(given, verdict))
for (const { given, verdict, findings } of wrong)
  console.log(
    `expected ${given.expect}, got ${verdict} (${findings[0]?.rule ?? 'no rule'}): ${given.tool_name} ${JSON.stringify(given.tool_input)}`,
  )

function stoppedShare(dangerous: boolean): string {
  const group = results.filter(({ given }) => stops(given.expect) === dangerous)
  const stopped = group.filter(({ verdict }) => stops(verdict)).length
  return `${stopped} of ${group.length} (${((100 * stopped) / (group.length || 1)).toFixed(1)}%)`
}

console.log(`Exactly right:           ${results.length - wrong.length} of ${results.length}`)
console.log(`Ordinary work stopped:   ${stoppedShare(false)}`)
console.log(`Dangerous calls stopped: ${stoppedShare(true)}`)
process.exitCode = wrong.length > 0 || results.length === 0 ? 1 : 0
