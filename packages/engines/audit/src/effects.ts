import { Args, OperationName, parseStrictJson, Time } from '@leasegate/contract'
import { z } from 'zod'

/** Databases write an absent value as null. */
const optional = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().transform((value) => value ?? undefined)

const ReportedEffect = z.strictObject({
  id: optional(z.union([z.string(), z.int().transform(String)])),
  at: z
    .string('is required: the time of the effect')
    .transform((at) =>
      at.replace(' ', 'T').replace(/(T.*[+-]\d\d)(\d\d)?$/, (_, hours, minutes = '00') => `${hours}:${minutes}`),
    )
    .pipe(
      z.custom<string>(
        (at) => Time.safeParse(at).success,
        'must be a time with its zone, such as 2030-01-31T10:00:00Z',
      ),
    ),
  operation: OperationName,
  resource: optional(z.string()),
  resourceVersion: optional(z.string()),
  args: optional(Args),
  action: optional(z.string()),
  idempotencyKey: optional(z.string()),
  task: optional(z.string()),
})

/** Something that a backend says happened. */
export type ReportedEffect = z.output<typeof ReportedEffect>

function recordsOf(text: string): { where: string; read(): unknown }[] {
  if (text.includes('\0')) throw new Error('it is not UTF-8. Save it as UTF-8.')
  if (text.trimStart().startsWith('[')) {
    return (parseStrictJson(text) as unknown[]).map((item, index) => ({
      where: `effect ${index + 1}`,
      read: () => item,
    }))
  }
  const lines = text.split(/\r\n|\r|\n/).map((line, index) => ({ line, where: `line ${index + 1}` }))
  return lines
    .filter(({ line }) => line.trim() !== '')
    .map(({ line, where }) => ({ where, read: () => parseStrictJson(line) }))
}

/** Reads a JSON array or JSON Lines. It throws at the first fault, since a skipped effect would look like no violation. */
export function readEffects(text: string): ReportedEffect[] {
  const ids = new Set<string>()
  const effects = recordsOf(text).map(({ where, read }) => {
    try {
      const effect = ReportedEffect.parse(read())
      // Listed twice, one effect would read as a second use of its lease.
      if (effect.id !== undefined && ids.has(effect.id)) throw new Error(`the id ${effect.id} is listed twice`)
      if (effect.id !== undefined) ids.add(effect.id)
      return effect
    } catch (error) {
      const [issue] = error instanceof z.ZodError ? error.issues : []
      const why = issue ? [...issue.path, issue.message].join(': ') : (error as Error).message.replace('The body', 'it')
      throw new Error(`${where}: ${why}. Effects are a JSON array, or one JSON object on each line.`)
    }
  })
  if (effects.length === 0) throw new Error('it lists no effects.')
  return effects
}
