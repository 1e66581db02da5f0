import { randomBytes } from 'node:crypto'
import { Id } from '@leasegate/contract'
import { z } from 'zod'
import { type Catalogue, Seed, seed } from './cases.ts'
import type { Tenant } from './tenant.ts'

export const jsonSchemaOf = (schema) => z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })

const ID_PATTERN = jsonSchemaOf(Id).pattern

export const notCovered = (why: string) => new Error(`Not covered: ${why}. Add to a file in e2e/authorization/cases.`)

/** Gives the value of a seed: the tenant's own, another's, or one that does not exist. */
export type Resolve = (seed: Seed) => Promise<unknown>

function sampleText({ pattern, minLength = 0, format }, tenant: Tenant) {
  const word = `${tenant.marker}${randomBytes(3).toString('hex')}`.padEnd(minLength, 'x')
  const byFormat = { uri: tenant.product.sink.url, 'date-time': new Date(Date.now() + 3_600_000).toISOString() }
  return byFormat[format] ?? [word, `${word}@example.com`].find((text) => new RegExp(pattern ?? '', 'u').test(text))
}

/** The smallest input that fits a schema, plus every optional field that can hold an id. */
export function buildInput(root, name: string, catalogue: Catalogue, tenant: Tenant, resolve: Resolve) {
  const given = Object.assign({}, ...catalogue.find('inputs', name))
  const isGiven = (field) => Object.hasOwn(given, field) || Object.hasOwn(catalogue.seeds, field)

  /** Follows references, and takes the first variant of a union that the given values fit. */
  function settle(schema) {
    if (schema.$ref) return settle(schema.$ref === '#' ? root : root.$defs[schema.$ref.split('/').at(-1)])
    if (schema.allOf?.[0].properties) {
      const parts = schema.allOf.map(settle)
      return {
        type: 'object',
        properties: Object.assign({}, ...parts.map((part) => part.properties)),
        required: parts.flatMap((part) => part.required ?? []),
      }
    }
    const fits = ({ properties = {} }) =>
      Object.entries(properties).every(
        ([field, { const: only }]) => only === undefined || (given[field] ?? only) === only,
      )
    return (schema.anyOf ?? schema.oneOf)?.map(settle).find(fits) ?? schema
  }

  async function fieldValue(field, schema, isRequired) {
    if (isGiven(field)) {
      const source = Object.hasOwn(given, field) ? given[field] : seed(field)
      if (!(source instanceof Seed)) return typeof source === 'function' ? source(tenant) : source
      const value = await resolve(source)
      return schema.type === 'array' && !Array.isArray(value) ? [value] : value
    }
    const isId = /^ids?$|Ids?$/.test(field) || settle(schema.items ?? schema).pattern === ID_PATTERN
    if (isId && field !== 'cursor') throw notCovered(`the id "${field}" of ${name} has no seed`)
    return isRequired ? sample(field, schema) : undefined
  }

  async function sample(field, unsettled) {
    const schema = settle(unsettled)
    if ('const' in schema || schema.enum) return schema.const ?? schema.enum[0]
    if (schema.type === 'object') {
      const fields = {}
      for (const [key, property] of Object.entries(schema.properties ?? {})) {
        const value = await fieldValue(key, settle(property), schema.required?.includes(key))
        if (value !== undefined) fields[key] = value
      }
      return fields
    }
    if (schema.type === 'array') return [await sample(field, schema.items)]
    if (schema.type === 'integer' || schema.type === 'number') return Math.max(schema.minimum ?? 1, 1)
    if (schema.type === 'boolean') return true
    const text = sampleText(schema, tenant)
    if (!text) throw notCovered(`no value is known for "${field}" of ${name}`)
    return text
  }

  return root && sample('input', root)
}
