import { denyCodes, problemCodes } from '@leasegate/contract'
import { markdownTable } from 'markdown-table'
import { expect, test } from 'vitest'
import { credentialsOf } from '../src/openapi.ts'
import { routes } from '../src/routes/index.ts'

const table = (header, rows) => markdownTable([header, ...rows])

const sections = [...Map.groupBy(routes, ({ tag }) => tag)].map(
  ([tag, own]) =>
    `### ${tag}\n\n${table(
      ['Route', 'Credential', 'Does'],
      own.map((route) => [
        `\`${route.method} ${route.path.replace(/:(\w+)/g, '{$1}')}\``,
        credentialsOf(route).join(', ') || 'none',
        route.summary,
      ]),
    )}`,
)

const page = `# API and codes

<!-- Generated from the routes and the code catalogue: pnpm exec vitest run api-manual --update -->

Send a [credential](concepts.md#credentials) as \`Authorization: Bearer …\`. Every decision is HTTP 200, and everything else
that fails is an RFC 9457 \`application/problem+json\` with \`code\` and \`retryable\`. Another organization's id answers as one
that does not exist. The running app describes every field at \`/docs/api\`, and as OpenAPI 3.1 at \`/v1/openapi.json\`.

## Routes

${sections.join('\n\n')}

## Deny codes

${table(
  ['Code', 'Means'],
  Object.entries(denyCodes).map(([code, meaning]) => [`\`${code}\``, meaning]),
)}

## Problem codes

${table(
  ['Code', 'Status', 'Retry', 'Means'],
  Object.entries(problemCodes).map(([code, { status, retryable, title }]) => [
    `\`${code}\``,
    `${status}`,
    retryable ? 'Yes' : 'No',
    title,
  ]),
)}
`

test('docs/api.md lists the routes and codes as they are', async () => {
  await expect(page).toMatchFileSnapshot('../../../docs/api.md')
})
