import type { ReactNode } from 'react'
import { Badge, Code, type Tone } from '@/ui'
import type { Endpoint, OpenApi } from './openapi.ts'
import { Prose, SchemaFields } from './schema-fields.tsx'

const methodTones: Record<string, Tone> = { GET: 'success', POST: 'accent', DELETE: 'danger' }

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <h3 className="mb-2 font-semibold text-muted text-xs uppercase tracking-wide">{title}</h3>
      {children}
    </div>
  )
}

export function EndpointDetails({ document, endpoint }: { document: OpenApi; endpoint: Endpoint }) {
  const { operationId, method, path, summary, description, security, parameters, requestBody, responses } = endpoint
  const query = parameters.filter((parameter) => parameter.in === 'query')
  const [mediaType, body] = Object.entries(requestBody?.content ?? {})[0] ?? []
  const [status, response] = Object.entries(responses)[0] ?? []
  const answer = response?.content?.['application/json']
  const credentials = security.flatMap(Object.keys).map((kind) => `\`lg_${kind}_…\``)
  return (
    <details id={operationId} className="group">
      <summary className="flex cursor-pointer list-none flex-wrap items-center gap-x-3 gap-y-0.5 px-4 py-2.5 hover:bg-hover">
        <Badge tone={methodTones[method] ?? 'warning'} className="w-14 justify-center font-mono">
          {method}
        </Badge>
        <span className="wrap-anywhere font-mono text-xs">{path}</span>
        <span className="text-muted max-sm:basis-full sm:ml-auto">{summary}</span>
      </summary>
      <div className="space-y-4 border-t bg-subtle p-4">
        <p>
          <Prose
            text={`${description ?? ''} ${credentials.length > 0 ? `Takes ${credentials.join(' or ')}.` : 'Needs no credential.'}`}
          />
        </p>
        <div className="grid gap-6 md:grid-cols-2">
          {query.length > 0 && (
            <Part title="Query">
              <SchemaFields
                document={document}
                schema={{
                  properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
                  required: query.filter(({ required }) => required).map(({ name }) => name),
                }}
              />
            </Part>
          )}
          {body && (
            <Part title="Body">
              {mediaType === 'application/json' ? (
                <SchemaFields document={document} schema={body.schema} />
              ) : (
                <Code>{mediaType}</Code>
              )}
            </Part>
          )}
          {answer && (
            <Part title={`Answer (${status})`}>
              <SchemaFields document={document} schema={answer.schema} />
            </Part>
          )}
        </div>
      </div>
    </details>
  )
}
