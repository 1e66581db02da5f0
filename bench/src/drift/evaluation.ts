import { isDeepStrictEqual } from 'node:util'
import { DriftSettings } from '@leasegate/contract/drift'
import {
  addFinding,
  type Case,
  confidenceOf,
  decide,
  emptySummary,
  freeze,
  type Inspection,
  keyOf,
  learn,
  Monitor,
  type ReviewedRule,
  ruleKey,
  usableRules,
} from '@leasegate/drift-engine'
import { seeded } from '../random.ts'
import { type Order, order, type Random, type Scenario } from './scenarios.ts'

const settings = DriftSettings.parse({ mode: 'repair' })
const write = { ...settings, effect: 'write' } as const

export interface Traffic {
  readonly monitor: Monitor
  readonly random: Random
  next(items?: number): Order
}

/** Requests of a write, with no contract: all that the monitor knows, it has learned. */
export function startTraffic(seed: number): Traffic {
  const whole = seeded(seed * 7919 + 1)
  const random = (): number => whole(2 ** 31 - 1) / (2 ** 31 - 1)
  let serial = 0
  const next = (items?: number): Order => order(random, serial++, items)
  const baseline = freeze(
    learn(
      emptySummary(),
      Array.from({ length: settings.samples }, () => next()),
    ),
  )
  return { monitor: new Monitor('request', settings.request, baseline), random, next }
}

export function falseHalts(seed: number, calls: number): number {
  const { monitor, next } = startTraffic(seed)
  let halts = 0
  for (let call = 0; call < calls; call++)
    if (decide(monitor.inspect(JSON.stringify(next())), write) === 'halted') halts++
  return halts
}

export type Trouble = 'none' | 'verifier throws' | 'engine faults'

export interface Trial {
  /** Drifted calls up to and including the first that was detected. Undefined if none was. */
  callsUntilDetection?: number
  /** Writes that were sent, and differ from what was meant. */
  unsafeBefore: number
  unsafeAfter: number
  repaired: number
}

const FAULT: Inspection = { detection: 'fault', findings: [] }

function fail(): never {
  throw new Error('The verifier is broken')
}

/** The reviewer is careless, and accepts every proposal as soon as its confidence would let it apply. */
export function runTrial(scenario: Scenario, seed: number, calls: number, trouble: Trouble): Trial {
  const { monitor, random, next } = startTraffic(seed)
  for (let call = 0; call < 50; call++) monitor.inspect(JSON.stringify(next()))
  const cases = new Map<string, Case>()
  const accepted = new Map<string, ReviewedRule>()
  if (scenario.mistake) accepted.set('mistake', { id: 'mistake', rule: scenario.mistake, confidence: 1 })
  const trial: Trial = { unsafeBefore: 0, unsafeAfter: 0, repaired: 0 }
  let drifted = 0
  for (let call = 0; call < calls; call++) {
    const meant = next()
    const text = JSON.stringify(scenario.drift(meant, random))
    if (text !== JSON.stringify(meant)) drifted++
    const options = { rules: [...accepted.values()], verify: trouble === 'verifier throws' ? fail : undefined }
    const inspection = trouble === 'engine faults' && call % 3 === 2 ? FAULT : monitor.inspect(text, options)
    if (inspection.detection === 'drift') trial.callsUntilDetection ??= drifted
    for (const found of inspection.findings) {
      const evidence = addFinding(cases.get(keyOf(found)), found)
      cases.set(keyOf(found), evidence)
      const proposed = evidence.proposals.map((one) => ({
        id: ruleKey(one.rule),
        ...one,
        confidence: confidenceOf(evidence, one),
      }))
      for (const rule of usableRules(settings, proposed)) accepted.set(rule.id, rule)
    }
    const handling = decide(inspection, write)
    if (handling === 'halted') continue
    if (handling === 'repaired') trial.repaired++
    if (isDeepStrictEqual(JSON.parse(inspection.repair?.text ?? text), meant)) continue
    trial[trial.callsUntilDetection === undefined ? 'unsafeBefore' : 'unsafeAfter']++
  }
  return trial
}
