import { createHash } from 'node:crypto'
import { relative, sep } from 'node:path'
import { componentIdentity, type Finding, type Priority, type Severity } from '@leasegate/advisories'
import { sarifLog, sarifMessage } from '../sarif.ts'
import { gaps, type Report } from './report.ts'

const levels: Record<Priority, string> = {
  urgent: 'error',
  high: 'error',
  normal: 'warning',
  low: 'note',
  none: 'none',
}

/** Code scanning bands by score, so a severity that came as a word gets its band's lowest. */
const lowestScores: Partial<Record<Severity, number>> = { critical: 9, high: 7, medium: 4, low: 0.1 }

const toRule = ({ advisory, aliases, summary, url, score, severity }: Finding): object => ({
  id: advisory,
  shortDescription: { text: summary || advisory },
  help: { text: [summary, advisory, ...aliases].filter(Boolean).join('\n') },
  ...(url && URL.canParse(url) && { helpUri: new URL(url).href }),
  properties: { tags: ['security'], 'security-severity': (score ?? lowestScores[severity])?.toFixed(1) },
})

function toResult(finding: Finding, file: string): object {
  const { advisory, name, applicability, severity, priority, evidence, nextStep } = finding
  const uri = relative('.', file).split(sep).map(encodeURIComponent).join('/')
  const fingerprint = createHash('sha256')
    .update(`${advisory}\n${componentIdentity(finding)}\n${uri}`)
    .digest('hex')
  return {
    ruleId: advisory,
    kind: applicability === 'not_affected' ? 'pass' : 'fail',
    level: applicability === 'not_affected' ? 'none' : levels[priority],
    message: sarifMessage(
      `${name} is ${applicability}: ${evidence.map(({ reason }) => reason).join('; ')}. ${nextStep.message}.`,
    ),
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: 1 } } }],
    partialFingerprints: { primaryLocationLineHash: fingerprint },
    properties: { applicability, severity, priority },
  }
}

export function toSarif(report: Report): object {
  const rules = [...new Map(report.findings.map((finding) => [finding.advisory, finding])).values()].map(toRule)
  const notifications = gaps(report).map((gap) => ({
    level: 'warning',
    message: sarifMessage(`${gap.where}: ${gap.message}`),
  }))
  return sarifLog(rules, {
    invocations: [{ executionSuccessful: report.problemCount === 0, toolExecutionNotifications: notifications }],
    results: report.findings.flatMap((finding) => finding.files.map((file) => toResult(finding, file))),
  })
}
