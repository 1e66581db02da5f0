import { parseArgs } from 'node:util'
import { chaos } from './chaos.ts'

const { values } = parseArgs({
  options: {
    kills: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
    cluster: { type: 'boolean' },
  },
})
const progress = (count: number): void => void (count % 10 === 0 && console.error(`${count} of ${values.kills} kills`))
const { broken, ...run } = await chaos(Number(values.kills), Number(values.seed), {
  cluster: values.cluster,
  onKill: progress,
})

console.log(run)
for (const [promise, cases] of Object.entries(broken)) console.log(`${cases.length} ${promise}`, ...cases.slice(0, 5))
process.exitCode = Object.values(broken).flat().length > 0 ? 1 : 0
