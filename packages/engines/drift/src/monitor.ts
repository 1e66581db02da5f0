import {
  classOfRule,
  type Detection,
  type DriftSettings,
  type Expectation,
  MIN_SAMPLES,
  type Phase,
  type RepairRule,
  thresholds,
} from '@leasegate/contract/drift'
import { MAX_BODY_BYTES } from '@leasegate/contract/values'
import { compileInvariant, Detector } from './detector.ts'
import type { Finding } from './findings.ts'
import { applyPlan } from './repair.ts'
import { compileContract } from './schema.ts'
import { Unrepairable } from './spans.ts'
import type { Summary } from './summary.ts'
import { keysOf } from './values.ts'

export interface ReviewedRule {
  readonly id: string
  readonly rule: RepairRule
  readonly confidence: number
}

export interface InspectOptions {
  /** From `usableRules`. */
  readonly rules?: readonly ReviewedRule[]
  /** The parsed request, for a response's invariants. */
  readonly request?: unknown
  /** The application's own check of a repair. Anything but `true` refuses it. */
  readonly verify?: (body: unknown, text: string) => unknown
  /** A second look at the same call, which must not count as evidence again. */
  readonly isRepeat?: boolean
}

export interface Inspection {
  readonly detection: Detection
  readonly findings: readonly Finding[]
  /** New fields, which are only information. */
  readonly added?: readonly string[]
  readonly body?: unknown
  /** Set only when the verifier has accepted it. */
  readonly repair?: { readonly text: string; readonly rules: readonly ReviewedRule[] }
  /** Why the payload was not inspected, or why a plan was refused. */
  readonly reason?: string
}

/** The reviewed rules that an operation's settings let apply. */
export function usableRules({ mode, repair }: DriftSettings, rules: readonly ReviewedRule[]): ReviewedRule[] {
  if (mode === 'observe' || !repair) return []
  return rules.filter(({ rule, confidence }) => confidence >= thresholds[mode][classOfRule(rule)])
}

const HORIZON = 1_000_000
const isWithin = (path: string, parent: string): boolean => `${path}/`.startsWith(`${parent}/`)

/** A number that could be clean by itself is never scaled: the run of calls does not say which ones have shifted. */
function answers(rule: RepairRule, { kind, path, message, isStatistical }: Finding): boolean {
  if (kind === 'invariant') return message.split(/\W+/).includes(keysOf(rule.path).at(-1) as string)
  if (rule.type === 'rename') return kind === 'contract' || isWithin(rule.path, path) || isWithin(rule.from, path)
  return path === rule.path && (rule.type === 'scale' ? kind === 'magnitude' && !isStatistical : kind !== 'magnitude')
}

/** Inspects the requests, or the responses, of one operation. */
export class Monitor {
  readonly #detector: Detector
  #verifier: Detector | undefined
  readonly #newDetector: () => Detector
  readonly #isSufficient: boolean

  /** Throws `InvalidExpectation`. */
  constructor(phase: Phase, { schema, invariants }: Expectation, baseline?: Summary, horizon = HORIZON) {
    const declared = {
      phase,
      contract: schema && compileContract(schema),
      invariants: invariants.map((source) => compileInvariant(source, phase)),
    }
    this.#newDetector = () => new Detector(declared, baseline, horizon)
    this.#detector = this.#newDetector()
    this.#isSufficient = schema !== undefined || (baseline?.calls ?? 0) >= MIN_SAMPLES
  }

  /** The paths that the baseline saw too seldom to judge. */
  get insufficient(): readonly string[] {
    return this.#detector.baseline?.insufficient ?? []
  }

  /** The statistical alarms that are up, for other monitors of the same baseline to `inherit`. */
  get alarms(): readonly number[] {
    return this.#detector.alarms
  }

  /** Each lasts until the calls that this monitor sees have drained it. */
  inherit(alarms: readonly number[]): void {
    this.#detector.inherit(alarms)
  }

  /** Never throws. `text` is undefined for a body that is streamed, cut short or not JSON. */
  inspect(text: string | undefined, options: InspectOptions = {}): Inspection {
    const skipped = (reason: string): Inspection => ({ detection: 'not_inspected', findings: [], reason })
    if (text === undefined) return skipped('it is streamed, cut short or not JSON')
    if (text.length > MAX_BODY_BYTES) return skipped('it is larger than 1 MiB')
    let body: unknown
    try {
      body = JSON.parse(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text)
    } catch {
      return skipped('it is cut short or not JSON')
    }
    try {
      const { findings, added } = this.#detector.detect(body, options.request, options.isRepeat ?? false)
      if (findings.length > 0)
        return { detection: 'drift', findings, added, body, ...this.#repair(text, findings, options) }
      // Shown only repaired calls, the verifier would see a skewed sample.
      if (options.rules?.length) this.#verifier?.detect(body, options.request, options.isRepeat ?? false)
      return { detection: this.#isSufficient ? 'clean' : 'insufficient', findings, added, body }
    } catch {
      return { detection: 'fault', findings: [], reason: 'the drift engine failed on it' }
    }
  }

  /** Whatever goes wrong here leaves the drift unresolved. It is no engine fault, which `bypass` would let through. */
  #repair(
    original: string,
    findings: readonly Finding[],
    options: InspectOptions,
  ): Pick<Inspection, 'repair' | 'reason'> {
    const { rules = [], request, verify, isRepeat = false } = options
    if (rules.length === 0) return {}
    try {
      // The verifier reads the repaired text afresh, and has sequential tests of its own over all that was repaired.
      this.#verifier ??= this.#newDetector()
      const verifier = this.#verifier
      const check = (text: string, isLook: boolean) =>
        verifier.detect(JSON.parse(text.trimStart()), request, isLook).findings
      const applied: ReviewedRule[] = []
      let text = original
      // A renamed field can turn out to need a second rule.
      for (let left = findings; ; ) {
        const open = left
        const next = rules.find(
          (one) =>
            !applied.includes(one) &&
            open.some((found) => answers(one.rule, found)) &&
            applyPlan(text, [one.rule]) !== text,
        )
        if (!next) break
        applied.push(next)
        text = applyPlan(text, [next.rule])
        left = check(text, true)
      }
      // A renamed optional field may be absent under its new name too. Whether too often, the verifier tells.
      const isOptional = (path: string): boolean => findings.some((found) => found.isStatistical && found.path === path)
      applied.push(
        ...rules.filter((one) => one.rule.type === 'rename' && isOptional(one.rule.path) && !applied.includes(one)),
      )
      if (applied.length === 0) return {}
      const renamed = applied.flatMap(({ rule }) => (rule.type === 'rename' ? rule.path : []))
      const doubted = rules.find(
        (one) => one.rule.type === 'scale' && renamed.includes(one.rule.path) && !applied.includes(one),
      )
      if (doubted && text !== original) return { reason: `${doubted.rule.path} could be in either unit` }
      const unanswered = findings.find(
        (found) => found.isStatistical && !applied.some(({ rule }) => rule.path === found.path),
      )
      const [left = unanswered] = check(text, isRepeat)
      if (left) return { reason: `after the repair, ${left.path || 'the payload'} ${left.message}` }
      if (verify && verify(JSON.parse(text.trimStart()), text) !== true)
        return { reason: "the application's check refused the repair" }
      return { repair: { text, rules: applied } }
    } catch (error) {
      return { reason: error instanceof Unrepairable ? error.message : 'the verifier failed' }
    }
  }
}
