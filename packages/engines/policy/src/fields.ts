import { suggestion } from './report.ts'

type Schema = Readonly<Record<string, unknown>>

const isSchema = (value: unknown): value is Schema =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const widening = ['$ref', 'allOf', 'anyOf', 'oneOf', 'if', 'patternProperties', 'additionalProperties', 'prefixItems']

export interface Field {
  /** Says why the schema rules the field out, if it does. Looking for a misspelling is slow, so that waits. */
  readonly fault?: () => string
  /** The field's own schema, where that is plain to see. */
  readonly schema?: Schema
}

/** Follows a path below `args` through an operation's schema. A schema that lists `properties` lists them all. */
export function fieldAt(root: unknown, keys: readonly string[]): Field {
  let schema = root
  for (const [index, key] of keys.entries()) {
    if (!isSchema(schema)) return {}
    const { properties, type, items } = schema
    const parent = (): string => ['args', ...keys.slice(0, index)].join('.')
    if (isSchema(properties) && Object.hasOwn(properties, key)) schema = properties[key]
    else if (type === 'array' && /^(?:\d+|\*)$/.test(key)) schema = items
    else if (key === '*' || widening.some((keyword) => (schema as Schema)[keyword])) return {}
    else if (isSchema(properties)) {
      return { fault: () => `has no field "${parent()}.${key}". ${suggestion(key, Object.keys(properties))}` }
    } else if (typeof type === 'string' && type !== 'object') {
      return { fault: () => `has no field "${parent()}.${key}": ${parent()} is of type ${type}` }
    } else return {}
  }
  return isSchema(schema) ? { schema } : {}
}
