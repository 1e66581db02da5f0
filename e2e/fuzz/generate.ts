import * as fc from 'fast-check'

/** A failure replays from its seed. */
export const SEED = Number(process.env.FUZZ_SEED ?? 1)
export const RUNS = Number(process.env.FUZZ_RUNS ?? 30)

/** None is an address, so nothing that is generated can make the product call out. */
const ODD_TEXT = [
  '',
  ' ',
  '\0',
  'a\0b',
  '\ud800',
  '\u202e',
  '%',
  '%00',
  '\\',
  "'",
  '"',
  '*',
  '..',
  '\r\n',
  '__proto__',
  'constructor',
  'toString',
  '-1',
  '1e999',
  '99999999999',
  '9'.repeat(30),
  '0000-00-00T00:00:00Z',
  '0000-01-01T00:00:00Z',
  '9999-12-31T23:59:59Z',
  'İ'.repeat(60),
  '😀'.repeat(200),
  'x'.repeat(3000),
]
const ODD_NUMBERS = [0, -1, 0.5, 2 ** 31, 2 ** 32, Number.MAX_SAFE_INTEGER, 1e300, 5e-324]

const text = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...ODD_TEXT) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
)
export const anything = fc.oneof(
  text,
  fc.constantFrom(null, true, [], {}, ...ODD_NUMBERS),
  fc.dictionary(text, fc.oneof(text, fc.jsonValue({ maxDepth: 2 })), { maxKeys: 3 }),
  fc.array(text, { maxLength: 3 }),
)

/** Values that fit a JSON Schema or nearly do, with a liking for its edges. */
export function near(schema, root, depth = 0): fc.Arbitrary<unknown> {
  const inner = (part) => near(part, root, depth + 1)
  if (depth > 6) return anything
  if (schema.$ref) return inner(root.$defs?.[schema.$ref.split('/').at(-1)] ?? {})
  if (schema.anyOf ?? schema.oneOf) return fc.oneof(...(schema.anyOf ?? schema.oneOf).map(inner))
  if ('const' in schema || schema.enum) return fc.constantFrom(...(schema.enum ?? [schema.const]))
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(([name, field]) => [name, inner(field)])
    return fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] })
  }
  const edges = [schema.minimum, schema.maximum].filter((edge) => edge !== undefined)
  const longest = 'a'.repeat(Math.min(schema.maxLength ?? 1, 5000))
  const byType = {
    object: () => fc.dictionary(text, inner(schema.additionalProperties || {}), { maxKeys: 3 }),
    array: () => fc.array(inner(schema.items ?? {}), { maxLength: 3 }),
    string: () => fc.oneof(text, fc.constantFrom('a', 'a@example.com', longest)),
    integer: () => fc.constantFrom(1, ...edges, ...ODD_NUMBERS),
    number: () => fc.constantFrom(1, ...edges, ...ODD_NUMBERS),
    boolean: () => fc.boolean(),
  }
  return byType[schema.type]?.() ?? anything
}

const SCRAPS = [
  ...'{}[]<>"\':,#&*!|\\\n\t\0',
  '&a ',
  '*a',
  '<<: ',
  '- ',
  'null',
  '1e999',
  '__proto__',
  '\ufeff',
  '${',
  '==',
].map((scrap) => Buffer.from(scrap))

/** The bytes with a few parts cut out, repeated or replaced. */
export function damaged(bytes: Buffer): fc.Arbitrary<Buffer> {
  const insert = fc.oneof(
    fc.constantFrom(Buffer.alloc(0), ...SCRAPS),
    fc.uint8Array({ maxLength: 4 }),
    fc.constant('repeat'),
  )
  const edit = fc.tuple(fc.noBias(fc.nat(bytes.length)), fc.constantFrom(0, 0, 1, 3, 12, 80, bytes.length), insert)
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce((from, [at, length, added]) => {
      const rest = from.subarray(added === 'repeat' ? at : at + length)
      return Buffer.concat([from.subarray(0, at), added === 'repeat' ? from.subarray(at, at + length) : added, rest])
    }, bytes),
  )
}
