import type { DriftSettings, Handling } from '@leasegate/contract/drift'
import type { Inspection } from './monitor.ts'

export interface Situation extends Pick<DriftSettings, 'mode' | 'on_fault'> {
  readonly effect: 'read' | 'write' | 'unknown'
}

const table = {
  shape: { observe: 'recorded', read: 'degraded', write: 'halted', strict: 'halted' },
  /** Upstream will turn the request down itself, and say why better than a halt could. */
  rejectedShape: { observe: 'recorded', read: 'degraded', write: 'recorded', strict: 'halted' },
  semantic: { observe: 'recorded', read: 'degraded', write: 'halted', strict: 'halted' },
  repaired: { observe: 'recorded', read: 'repaired', write: 'repaired', strict: 'repaired' },
  unseen: { observe: 'recorded', read: 'recorded', write: 'halted', strict: 'halted' },
} as const satisfies Record<string, Record<string, Handling>>

function rowOf({ detection, findings, repair }: Inspection): keyof typeof table {
  if (detection !== 'drift') return 'unseen'
  if (repair) return 'repaired'
  if (findings.some((found) => found.class !== 'shape')) return 'semantic'
  return findings.some(({ isRejected }) => isRejected) ? 'rejectedShape' : 'shape'
}

export function decide(inspection: Inspection, { mode, effect, on_fault }: Situation): Handling {
  const { detection } = inspection
  if (detection === 'clean' || detection === 'insufficient') return 'passed'
  if (detection === 'fault' && on_fault === 'bypass') return 'recorded'
  return table[rowOf(inspection)][mode !== 'repair' ? mode : effect === 'read' ? 'read' : 'write']
}
