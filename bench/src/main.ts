import { readdirSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { type Row, table, type Workload } from './report.ts'

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '5' } },
  allowPositionals: true,
})
const known = readdirSync(new URL('workloads', import.meta.url)).map((file) => file.replace(/\.ts$/, ''))
const unknown = positionals.find((name) => !known.includes(name))
if (unknown) {
  console.error(`There is no workload named ${unknown}. Choose from: ${known.join(', ')}.`)
  process.exit(2)
}

const rows: Row[] = []
for (const name of positionals.length > 0 ? positionals : known) {
  console.error(`Measuring ${name}…`)
  try {
    const workload: Workload = (await import(`./workloads/${name}.ts`)).default
    rows.push(...(await workload({ seconds: Number(values.seconds) })))
  } catch (error) {
    console.error(`${name} could not be measured:`, error)
    process.exitCode = 1
  }
}
console.log(`\n${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n\n${table(rows)}`)
