import type { Finding } from './assess.ts'
import { toPurl } from './component.ts'

export interface VexDocument {
  /** An IRI that is unique to this document. */
  id: string
  author: string
  now: Date
}

function status({ applicability, evidence, nextStep }: Finding): Record<string, string> {
  const notes = evidence.map(({ advisory, reason }) => `${advisory}: ${reason}`).join('; ')
  if (applicability === 'affected')
    return { status: 'affected', status_notes: notes, action_statement: nextStep.message }
  if (applicability === 'not_affected') return { status: 'not_affected', impact_statement: notes }
  return { status: 'under_investigation', status_notes: `${notes}. ${nextStep.message}` }
}

/** An OpenVEX 0.2.0 document. What is unknown or conflicting is `under_investigation`. It needs one finding. */
export function toOpenVex(findings: Finding[], { id, author, now }: VexDocument): object | undefined {
  if (findings.length === 0) return undefined
  return {
    '@context': 'https://openvex.dev/ns/v0.2.0',
    '@id': id,
    author,
    timestamp: now.toISOString(),
    version: 1,
    tooling: 'Leasegate',
    statements: findings.map((finding) => ({
      vulnerability: { name: finding.advisory, description: finding.summary, aliases: finding.aliases },
      products: [{ '@id': toPurl(finding) }],
      ...status(finding),
    })),
  }
}
