import type { Severity } from './severity.ts'

export const applicabilities = ['affected', 'conflicting', 'unknown', 'not_affected'] as const
export const priorities = ['urgent', 'high', 'normal', 'low', 'none'] as const
export const exposures = ['internet', 'internal', 'isolated'] as const
export const criticalities = ['critical', 'high', 'normal', 'low'] as const

export type Applicability = (typeof applicabilities)[number]
export type Priority = (typeof priorities)[number]
export type Exposure = (typeof exposures)[number]
export type Criticality = (typeof criticalities)[number]

interface Facts {
  /** The verdict on the recorded version, however old the record: going stale makes nothing less pressing. */
  verdict: Applicability
  stale: boolean
  severity: Severity
  informational: boolean
  malware: boolean
  knownExploited: boolean
  epss: number | null
  exposure?: Exposure
  criticality?: Criticality
}

const severityPoints: Record<Severity, number> = { critical: 3, high: 2, medium: 1, unknown: 1, low: 0, none: 0 }
const byPoints = ['low', 'normal', 'high', 'high', 'urgent'] as const

const raisers: { points: number; reason: string; applies(facts: Facts): boolean }[] = [
  { points: 4, reason: 'The package is malware', applies: (facts) => facts.malware },
  { points: 4, reason: 'It is known to be exploited', applies: (facts) => facts.knownExploited },
  { points: 1, reason: 'Exploitation is likely (EPSS of 10% or more)', applies: (facts) => (facts.epss ?? 0) >= 0.1 },
  { points: 1, reason: 'The system faces the internet', applies: (facts) => facts.exposure === 'internet' },
  {
    points: 1,
    reason: 'The system is of high or critical importance',
    applies: (facts) => facts.criticality === 'critical' || facts.criticality === 'high',
  },
]

export function prioritise(facts: Facts): { priority: Priority; raisedBy: string[] } {
  if (facts.verdict === 'not_affected') return { priority: facts.stale ? 'low' : 'none', raisedBy: [] }
  const raised = raisers.filter(({ applies }) => applies(facts))
  const start = facts.informational && facts.severity === 'unknown' ? 0 : severityPoints[facts.severity]
  const total = raised.reduce((sum, { points }) => sum + points, start)
  // Nobody is woken for a version that may well be safe.
  const ceiling = facts.verdict === 'unknown' ? 3 : 4
  return { priority: byPoints[Math.min(total, ceiling)] ?? 'urgent', raisedBy: raised.map(({ reason }) => reason) }
}
