'use client'

import Link from 'next/link'
import { useEffect, useState } from 'react'
import { Card, Code, Facts, Input, Logo, Notice, PageHeader } from '@/ui'
import { EndpointDetails } from './endpoint.tsx'
import { endpointsOf, type OpenApi } from './openapi.ts'
import { Prose } from './schema-fields.tsx'

const DOCUMENT_PATH = '/v1/openapi.json'

function Reference({ document, search }: { document: OpenApi; search: string }) {
  const matches = (...texts: string[]): boolean => texts.join(' ').toLowerCase().includes(search.trim().toLowerCase())
  const endpoints = endpointsOf(document).filter(({ method, path, summary }) => matches(method, path, summary))
  const problems = Object.entries(document['x-problem-codes']).map(
    ([code, { status, title, retryable }]) => [code, `${status}. ${title}.${retryable ? ' Retry.' : ''}`] as const,
  )
  const catalogues = Object.entries({
    'Deny codes': Object.entries(document['x-deny-codes']),
    'Problem codes': problems,
  })
    .map(([title, codes]) => [title, codes.filter((entry) => matches(...entry))] as const)
    .filter(([, codes]) => codes.length > 0)
  if (endpoints.length + catalogues.length === 0) return <Notice>No route or code matches that.</Notice>
  return (
    <>
      {[...Map.groupBy(endpoints, ({ tags }) => tags[0])].map(([tag, own]) => (
        <Card key={tag} title={tag} flush>
          <div className="divide-y">
            {own.map((endpoint) => (
              <EndpointDetails key={endpoint.operationId} document={document} endpoint={endpoint} />
            ))}
          </div>
        </Card>
      ))}
      {catalogues.map(([title, codes]) => (
        <Card key={title} title={title}>
          <Facts items={codes.map(([code, meaning]) => [code, <Prose key={code} text={meaning} />])} />
        </Card>
      ))}
    </>
  )
}

/** Drawn from the running gate's own description, so that it cannot disagree with it. */
export function ReferencePage() {
  const [document, setDocument] = useState<OpenApi | 'failed'>()
  const [search, setSearch] = useState('')
  useEffect(() => {
    fetch(DOCUMENT_PATH)
      .then((response) => (response.ok ? response.json() : 'failed'))
      .then(setDocument, () => setDocument('failed'))
  }, [])

  return (
    <main className="mx-auto max-w-5xl space-y-4 px-4 py-8">
      <Link href="/" className="inline-flex items-center gap-2 font-semibold">
        <Logo /> Dashboard
      </Link>
      <PageHeader
        title="API reference"
        description={
          <>
            Send a key or a task token as <Code>Authorization: Bearer&nbsp;…</Code>. Every decision is HTTP 200;
            everything else that fails is an RFC 9457 problem. Also as{' '}
            <a className="link underline" href={DOCUMENT_PATH}>
              OpenAPI 3.1
            </a>
            .
          </>
        }
        actions={
          <Input
            type="search"
            aria-label="Search routes and codes"
            placeholder="Search"
            onChange={(event) => setSearch(event.target.value)}
          />
        }
      />
      {document === undefined && <p className="text-muted">Loading…</p>}
      {document === 'failed' && <Notice tone="danger">The gate did not answer. Reload to try again.</Notice>}
      {typeof document === 'object' && <Reference document={document} search={search} />}
    </main>
  )
}
