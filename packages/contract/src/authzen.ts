import { z } from 'zod'
import { Args, MAX_BATCH } from './values.ts'

// AuthZEN has unknown members ignored, so these objects are not strict.

const Entity = z.object({ type: z.string(), id: z.string(), properties: Args.optional() })

export const Evaluation = z.object({
  subject: Entity,
  action: z.object({ name: z.string(), properties: Args.optional() }),
  resource: Entity,
  context: Args.optional(),
})
export type Evaluation = z.output<typeof Evaluation>

export const Evaluations = Evaluation.partial().extend({
  evaluations: z.array(Args).max(MAX_BATCH).default([]).describe('Each overrides the members above'),
  options: z
    .object({
      evaluations_semantic: z.enum(['execute_all', 'deny_on_first_deny', 'permit_on_first_permit']).optional(),
    })
    .optional(),
})
export type Evaluations = z.output<typeof Evaluations>

export const AccessDecision = z.object({ decision: z.boolean(), context: z.record(z.string(), z.unknown()) })
export type AccessDecision = z.output<typeof AccessDecision>
