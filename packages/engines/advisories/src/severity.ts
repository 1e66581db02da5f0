import cvss from 'ae-cvss-calculator'

/** Worst first. */
const severities = ['critical', 'high', 'medium', 'low', 'none', 'unknown'] as const
export type Severity = (typeof severities)[number]

export interface Rating {
  severity: Severity
  score: number | null
  vector: string | null
}

/** Newest first: a source that gives two vectors rates by the newer. */
const calculators = [
  { prefix: 'CVSS:4.0/', Vector: cvss.Cvss4P0 },
  { prefix: 'CVSS:3.1/', Vector: cvss.Cvss3P1 },
  { prefix: 'CVSS:3.0/', Vector: cvss.Cvss3P0 },
]

/** The base score of a CVSS 3 or 4 vector; null if it is incomplete or malformed. */
export function cvssScore(vector: string): number | null {
  const calculator = calculators.find(({ prefix }) => vector.startsWith(prefix))
  try {
    const parsed = calculator && new calculator.Vector(vector)
    return parsed?.isBaseFullyDefined() ? (parsed.calculateScores().base ?? null) : null
  } catch {
    return null
  }
}

const band = (score: number): Severity =>
  score >= 9 ? 'critical' : score >= 7 ? 'high' : score >= 4 ? 'medium' : score > 0 ? 'low' : 'none'

/** By CVSS, else by the source's own word. */
export function rate(vectors: string[], word = ''): Rating {
  for (const { prefix } of calculators) {
    for (const vector of vectors.filter((candidate) => candidate.startsWith(prefix))) {
      const score = cvssScore(vector)
      if (score !== null) return { severity: band(score), score, vector }
    }
  }
  const name = word.toLowerCase().replace('moderate', 'medium')
  return { severity: severities.find((severity) => severity === name) ?? 'unknown', score: null, vector: null }
}

export const worstFirst = (a: Rating, b: Rating): number =>
  severities.indexOf(a.severity) - severities.indexOf(b.severity) || (b.score ?? 0) - (a.score ?? 0)
