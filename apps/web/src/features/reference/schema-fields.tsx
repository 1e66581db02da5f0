import type { ReactNode } from 'react'
import { Code } from '@/ui'
import { type OpenApi, resolve, type Schema } from './openapi.ts'

/** Deep enough for every schema of ours, and an end to one that refers to itself. */
const MAX_DEPTH = 4

/** A description, with its `code` spans set as code. */
export function Prose({ text }: { text: string }) {
  return text.split('`').map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part))
}

function typeOf(document: OpenApi, reference: Schema): string {
  const { type = 'any', items, enum: values, const: value, anyOf, oneOf } = resolve(document, reference)
  if (value !== undefined || values) return (values ?? [value]).map((each) => JSON.stringify(each)).join(' | ')
  const options = anyOf ?? oneOf
  if (options) return [...new Set(options.map((option) => typeOf(document, option)))].join(' | ')
  return items ? `list of ${typeOf(document, items)}` : [type].flat().join(' | ')
}

type Props = { document: OpenApi; schema: Schema; depth?: number }

export function SchemaFields({ document, schema: reference, depth = 0 }: Props): ReactNode {
  const { properties, required = [], items, anyOf, oneOf } = resolve(document, reference)
  if (depth > MAX_DEPTH) return null
  if (items) return <SchemaFields document={document} schema={items} depth={depth} />
  if (!properties) {
    return (anyOf ?? oneOf)?.map((option) => (
      <SchemaFields key={JSON.stringify(option)} document={document} schema={option} depth={depth + 1} />
    ))
  }
  return (
    <ul className={depth > 0 ? 'mt-2 space-y-2 border-l pl-3' : 'space-y-2.5'}>
      {Object.entries(properties).map(([name, field]) => {
        const { description, default: fallback } = resolve(document, field)
        return (
          <li key={name} className="wrap-anywhere">
            <span className="font-medium font-mono text-xs">{name}</span>{' '}
            <span className="text-muted text-xs">
              {typeOf(document, field)}
              {fallback === undefined
                ? !required.includes(name) && ', optional'
                : `, default ${JSON.stringify(fallback)}`}
            </span>
            {description && (
              <p className="text-muted">
                <Prose text={description} />
              </p>
            )}
            <SchemaFields document={document} schema={field} depth={depth + 1} />
          </li>
        )
      })}
    </ul>
  )
}
