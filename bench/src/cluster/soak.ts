// Keeps the cluster busy, and fails unless each gate's memory is flat and under its limit.
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { startBackend } from '../chaos/backend.ts'
import { POLICY, runJob, type Scene, Witness } from '../chaos/load.ts'
import { seeded } from '../random.ts'
import { median } from '../report.ts'
import { startStack } from '../stack.ts'

const LIMIT_MB = 300
/** Of the last third of the run over the one before. The first third fills the caches. */
const MAX_GROWTH = 1.1
const SAMPLES = 60
const ORGS = 4
const JOBS_PER_ORG = 6

async function soak(seconds: number): Promise<boolean> {
  await using stack = await startStack({ cluster: true })
  await using backend = await startBackend()
  const witness = new Witness()
  const scenes: Scene[] = []
  while (scenes.length < ORGS) {
    const org = await stack.createOrg()
    await org.setPolicy(POLICY)
    scenes.push({
      stack,
      org,
      agentKey: await org.addAgent('payer'),
      backend,
      witness,
      below: seeded(scenes.length + 1),
    })
  }

  let isRunning = true
  const work = async (scene: Scene): Promise<void> => {
    while (isRunning) await runJob(scene)
  }
  const readings: number[][] = []
  const sample = async (): Promise<void> => {
    while (readings.length < SAMPLES) {
      await sleep((seconds * 1000) / SAMPLES)
      readings.push(stack.gates.map((gate) => gate.memory()))
    }
    isRunning = false
  }
  await Promise.all([sample(), ...scenes.flatMap((scene) => Array.from({ length: JOBS_PER_ORG }, () => work(scene)))])

  console.log(`${witness.acknowledged.size} events, ${backend.effects.length} effects, ${witness.retries} retries`)
  const verdicts = stack.gates.map((gate, index) => {
    const third = (from: number): number =>
      median(readings.slice((from * SAMPLES) / 3, ((from + 1) * SAMPLES) / 3).map((reading) => reading[index] ?? NaN))
    const peak = gate.memory('VmHWM')
    const faults = [
      !(peak < LIMIT_MB) && `over ${LIMIT_MB} MB`,
      !(third(2) <= third(1) * MAX_GROWTH) && 'still growing',
    ]
    const thirds = [0, 1, 2].map((from) => third(from).toFixed(0)).join(', ')
    const verdict = faults.filter(Boolean).join(', ')
    console.log(`gate ${index + 1}: ${thirds} MB by third of the run, ${peak.toFixed(0)} at most: ${verdict || 'ok'}`)
    return verdict === ''
  })
  return backend.effects.length > 0 && verdicts.every(Boolean)
}

const { values } = parseArgs({ options: { seconds: { type: 'string', default: '600' } } })
process.exitCode = (await soak(Number(values.seconds))) ? 0 : 1
