import { newId, notFound, Problem } from '@leasegate/contract'
import type { HeaderCredential } from '@leasegate/contract/gateway'
import type { OrgDb } from '@leasegate/db'
import type { Keyring } from '@leasegate/keyring'

// What MCP servers and HTTP connections have in common: an address, and a credential that is bound to it.

export type Kind = 'mcp' | 'http'
export type UpstreamRow = Awaited<ReturnType<OrgDb['upstream']['findFirstOrThrow']>>
type Address = Pick<UpstreamRow, 'orgId' | 'kind' | 'name' | 'url'>

const MAX_UPSTREAMS = 200
const DEFAULT_TIMEOUT_SECONDS = 60
export const nouns: Record<Kind, string> = { mcp: 'MCP server', http: 'connection' }

export const operationOf = ({ kind, name }: Pick<Address, 'kind' | 'name'>, item: string): string =>
  `${kind}.${name}.${item}`

/** The address is part of the seal, so a credential cannot be pointed elsewhere, not even in the database. */
export const sealContext = ({ orgId, kind, name, url }: Address): string => `upstream ${orgId} ${kind} ${name} ${url}`

export async function findUpstream(db: OrgDb, kind: Kind, name: string): Promise<UpstreamRow> {
  const row = await db.upstream.findFirst({ where: { kind, name } })
  if (!row) throw notFound(nouns[kind])
  return row
}

export function upstreamView({ name, url, header, timeoutSeconds }: UpstreamRow) {
  return { name, url: url ?? undefined, header: header ?? undefined, timeoutSeconds }
}

interface Settings {
  readonly url?: string | null
  readonly credential?: HeaderCredential | null
  readonly timeoutSeconds?: number
}

/** Creates or changes an upstream. `moved` says that its address or its credential is new. */
export async function saveUpstream(
  db: OrgDb,
  keyring: Keyring,
  key: Omit<Address, 'url'> & { kind: Kind },
  { credential, timeoutSeconds, ...input }: Settings,
): Promise<{ before: UpstreamRow | null; row: UpstreamRow; moved: boolean }> {
  const before = await db.upstream.findFirst({ where: key })
  if (!before && (await db.upstream.count({ where: { kind: key.kind } })) >= MAX_UPSTREAMS) {
    throw new Problem('QUOTA_EXCEEDED', `An organization can have ${MAX_UPSTREAMS} ${nouns[key.kind]}s.`)
  }
  const url = input.url === undefined ? (before?.url ?? null) : input.url && new URL(input.url).href
  if (credential && !url) throw new Problem('REQUEST_INVALID', 'A credential needs a URL to be sent to.')
  if (credential === undefined && before?.sealed && url !== before.url) {
    throw new Problem('REQUEST_INVALID', 'The stored credential is not sent to a new URL. Give it again, or remove it.')
  }
  const moved = url !== before?.url || Boolean(credential) || (credential === null && before.sealed !== null)
  const data = {
    url,
    timeoutSeconds: timeoutSeconds ?? before?.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
    generation: before && !moved ? before.generation : newId('gen'),
    ...(moved && {
      auth: credential ? 'header' : null,
      header: credential?.header ?? null,
      sealed: credential ? keyring.seal(credential.value, sealContext({ ...key, url })) : null,
      sealedSignIn: null,
    }),
  }
  const create = { ...key, ...data, createdAt: new Date() }
  return { before, moved, row: await db.upstream.upsert({ where: { orgId_kind_name: key }, create, update: data }) }
}

export async function refuseTaken(db: OrgDb, kind: Kind, name: string): Promise<void> {
  if (await db.upstream.count({ where: { kind, name } })) throw new Problem('CONFLICT', `The name ${name} is taken.`)
}
