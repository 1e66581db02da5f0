// The parts of the gate's OpenAPI document that the reference shows.

export interface Schema {
  $ref?: string
  type?: string | string[]
  description?: string
  default?: unknown
  const?: unknown
  enum?: unknown[]
  items?: Schema
  properties?: Record<string, Schema>
  required?: string[]
  anyOf?: Schema[]
  oneOf?: Schema[]
}

type Content = Record<string, { schema: Schema }>

interface Operation {
  operationId: string
  tags: [string]
  summary: string
  description?: string
  security: Record<string, unknown>[]
  parameters: { name: string; in: 'path' | 'query'; required: boolean; schema: Schema }[]
  requestBody?: { content: Content }
  responses: Record<string, { content?: Content }>
}

export interface OpenApi {
  info: { description: string }
  servers: [{ url: string }]
  paths: Record<string, Record<string, Operation>>
  components: { schemas: Record<string, Schema> }
  'x-deny-codes': Record<string, string>
  'x-problem-codes': Record<string, { status: number; retryable: boolean; title: string }>
}

export type Endpoint = Operation & { method: string; path: string }

export function endpointsOf({ paths }: OpenApi): Endpoint[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  )
}

export function resolve(document: OpenApi, { $ref, ...own }: Schema): Schema {
  return { ...document.components.schemas[$ref?.split('/').at(-1) ?? ''], ...own }
}
