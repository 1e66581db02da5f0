import { z } from 'zod'
import { Decision } from './actions.ts'
import { Time, text } from './values.ts'

const RuleId = z.string().regex(/^[a-z0-9][a-z0-9.-]{0,63}$/)
const line = (length: number) => z.string().max(length)

/** One decision of a coding hook. Only a call that met a rule has a `subject`; the rest name just their programs. */
export const HookLogEntry = z.object({
  at: Time,
  host: line(40),
  tool: line(200),
  verdict: z.enum(['defer', 'allow', 'ask', 'deny']),
  rule: line(100).optional(),
  subject: line(500).optional().describe('Redacted'),
  project: line(500).optional(),
  session: line(200).optional(),
  note: line(500).optional(),
  action: line(64).optional().describe('The action in which a person was asked'),
  version: z.int32().min(0).optional().describe("The version of the team's rules"),
})
export type HookLogEntry = z.output<typeof HookLogEntry>

export const HookLogInput = z.object({ entries: z.array(z.unknown()).max(500) })
export const UploadedEntry = HookLogEntry.extend({ position: z.int32().min(0) })

export const SignedRules = z.object({
  token: z.string().describe('A JWS of type coding-rules+jwt, with the claims `version` and `rules`'),
  publicKeys: z.record(z.string(), z.string()).describe('Ed25519 keys in base64url, by key id'),
})
export type SignedRules = z.output<typeof SignedRules>

export const AskInput = z.strictObject({
  rule: RuleId.describe('The operation is `coding.` and this'),
  why: line(4000).describe('What the rules found'),
  host: line(40),
  tool: line(200),
  command: line(20_000).describe('Redacted, and without file contents'),
  folder: line(4096).optional(),
  repository: line(500).optional(),
  branch: line(500).optional(),
  inputSha256: z
    .string()
    .regex(/^[0-9a-f]{64}$/)
    .describe('Of the whole tool call, so that an approval covers only it'),
})
export type AskInput = z.output<typeof AskInput>

export const AwaitAskInput = z.strictObject({ wait: z.number().min(0).max(60).describe('Seconds') })

export const AskAnswer = z.object({
  id: z.string(),
  decision: Decision,
  message: z.string(),
  url: z.string().optional(),
})
export type AskAnswer = z.output<typeof AskAnswer>

/** What a person confirms in the browser. Only the machine knows the secret of which `challenge` is the SHA-256. */
export const EnrolmentRequest = z.object({
  challenge: z.string().regex(/^[0-9a-f]{64}$/),
  name: text(100).trim().min(1),
  platform: text(40),
})
export type EnrolmentRequest = z.output<typeof EnrolmentRequest>

/** Shown in the terminal and in the browser, so that a person can see that the two belong together. */
export const confirmationCode = (challenge: string): string =>
  `${challenge.slice(0, 4)}-${challenge.slice(4, 8)}`.toUpperCase()

export const ClaimInput = z.strictObject({ secret: z.string().min(32).max(200) })

export const ClaimAnswer = z.object({
  enrolment: z
    .object({ key: z.string(), machine: z.string(), org: z.string(), member: z.string() })
    .optional()
    .describe('Once a person has confirmed'),
})
export type ClaimAnswer = z.output<typeof ClaimAnswer>
