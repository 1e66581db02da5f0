import type { Decision, Finding } from '@leasegate/coding'

/** Text from an agent, made fit to store: no credentials, and no longer than `limit`. */
export async function forRecord(text: string, limit: number): Promise<string> {
  const { redactText } = await import('@leasegate/secrets')
  const clean = redactText(text).replaceAll('\0', '')
  return (clean.length > limit ? `${clean.slice(0, limit - 1)}…` : clean).toWellFormed()
}

/** The findings that gave the verdict, one for each rule. */
export const decisive = ({ findings, verdict }: Decision): Finding[] =>
  findings.filter(
    (finding, index) =>
      finding.verdict === verdict &&
      findings.findIndex(({ rule, verdict: other }) => rule === finding.rule && other === verdict) === index,
  )

/** What the model, or the person who is asked, reads. */
export async function explanation(decision: Decision): Promise<string> {
  const verb = { deny: 'blocked', ask: 'needs a person to approve', allow: 'allows', defer: 'has no opinion on' }[
    decision.verdict
  ]
  const sentences = decisive(decision)
    .slice(0, 3)
    .map(async ({ rule, reason, advice, subject }) => {
      const instead = advice && decision.verdict !== 'allow' ? ` ${advice}` : ''
      return `Leasegate ${verb} \`${await forRecord(subject, 200)}\` (${rule}). ${reason}${instead}`
    })
  return (await Promise.all(sentences)).join('\n')
}
