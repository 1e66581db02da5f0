import { setTimeout as sleep } from 'node:timers/promises'
import { newId, Problem } from '@leasegate/contract'
import { randomToken } from '@leasegate/keyring'
import { actorOf } from '@leasegate/ledger'
import { OutboundError } from '@leasegate/outbound'
import {
  type AuthorizationServerMetadata,
  checkResourceAllowed,
  discoverOAuthServerInfo,
  exchangeAuthorization,
  type OAuthClientInformationMixed,
  type OAuthTokens,
  refreshAuthorization,
  registerClient,
  startAuthorization,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client'
import type { Change, Scope } from '../deps.ts'
import { findUpstream, sealContext, type UpstreamRow } from '../upstreams.ts'
import { quarantine } from './listing.ts'

// The gate as an OAuth client of a remote server: a person signs in once, and the gate keeps and refreshes the tokens.

interface Registration {
  readonly issuer: string
  readonly metadata: AuthorizationServerMetadata
  readonly clientInformation: OAuthClientInformationMixed
  readonly resource: string
}

interface Begun extends Registration {
  readonly state: string
  readonly codeVerifier: string
  readonly redirectUri: string
  readonly person: string
  readonly endsAt: number
}

interface SignedIn extends Registration {
  readonly tokens: OAuthTokens
  readonly expiresAt: number
  /** Until then, some process is refreshing the tokens. */
  readonly claimedUntil?: number
}

const SIGN_IN_MS = 10 * 60_000
const REFRESH_MS = 10_000

const signInContext = (server: UpstreamRow): string => `${sealContext(server)} sign-in`
/** A little early, so that a token does not expire on its way. */
const expiryOf = ({ expires_in: seconds }: OAuthTokens): number =>
  seconds === undefined ? Number.MAX_SAFE_INTEGER : Date.now() + seconds * 900

/** The SDK's errors quote what the other side answered, which is not ours to show. */
const failedTo = (step: string) => (error: unknown) => {
  const why = error instanceof OutboundError ? ` ${error.message}.` : ''
  throw new Problem('UPSTREAM_FAILED', `Could not ${step}.${why}`, {}, { cause: error })
}

export interface SignInInput {
  readonly redirectUri: string
  /** For an authorization server that does not register clients by itself. */
  readonly clientId?: string
  readonly clientSecret?: string
  readonly scope?: string
}

/** Finds the server's authorization server, and answers with the address to send the person to. */
export async function beginSignIn(change: Change, name: string, input: SignInInput): Promise<{ url: string }> {
  const server = await findUpstream(change.db, 'mcp', name)
  if (!server.url) throw new Problem('CONFLICT', 'A local server has nothing to sign in to.')
  const { redirectUri, clientId, clientSecret } = input
  const fetchFn = change.outbound.fetcher({})
  const found = await discoverOAuthServerInfo(server.url, { fetchFn }).catch(failedTo('find how to sign in'))
  const { authorizationServerUrl: issuer, authorizationServerMetadata: metadata, resourceMetadata } = found
  if (!metadata) throw new Problem('UPSTREAM_FAILED', 'The server names no OAuth authorization server.')
  const resource = resourceMetadata?.resource ?? server.url
  if (!checkResourceAllowed({ requestedResource: server.url, configuredResource: resource })) {
    throw new Problem('UPSTREAM_FAILED', 'The server asks for a token that is meant for another address.')
  }
  const scope = input.scope || resourceMetadata?.scopes_supported?.join(' ')
  const clientMetadata = {
    client_name: 'Leasegate',
    redirect_uris: [redirectUri],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: 'none',
  }
  const clientInformation = clientId
    ? { client_id: clientId, client_secret: clientSecret || undefined }
    : await registerClient(issuer, { metadata, clientMetadata, scope, fetchFn }).catch(
        failedTo('register with the authorization server. Give a client ID that you made there'),
      )
  const state = randomToken()
  const request = { metadata, clientInformation, redirectUrl: redirectUri, scope, state, resource }
  const { authorizationUrl, codeVerifier } = await startAuthorization(issuer, request).catch(
    failedTo('begin the sign-in'),
  )
  if (!/^https?:$/.test(authorizationUrl.protocol))
    throw new Problem('UPSTREAM_FAILED', 'The sign-in page is no web page.')
  const begun: Begun = {
    ...{ issuer, metadata, clientInformation, resource, state, codeVerifier, redirectUri },
    person: actorOf(change.caller).id,
    endsAt: Date.now() + SIGN_IN_MS,
  }
  const sealedSignIn = change.keyring.seal(JSON.stringify(begun), signInContext(server))
  await change.db.upstream.updateMany({
    where: { kind: 'mcp', name, generation: server.generation },
    data: { sealedSignIn },
  })
  return { url: authorizationUrl.href }
}

/** Trades the code for tokens. They are a new credential, so the server is quarantined until it is listed again. */
export async function finishSignIn(
  { orgId, db, ledger, keyring, outbound, caller }: Change,
  name: string,
  { code, state, iss }: { code: string; state: string; iss?: string },
): Promise<void> {
  const server = await findUpstream(db, 'mcp', name)
  const stale = new Problem('CONFLICT', 'This sign-in has expired, or someone else began it. Start it again.')
  const begun: Begun | undefined =
    server.sealedSignIn && JSON.parse(keyring.open(server.sealedSignIn, signInContext(server)))
  if (begun?.state !== state || begun.person !== actorOf(caller).id || begun.endsAt < Date.now()) throw stale
  const { issuer, metadata, clientInformation, resource, codeVerifier, redirectUri } = begun
  const exchange = async (): Promise<OAuthTokens> => {
    const issParameterSupported = metadata.authorization_response_iss_parameter_supported === true
    validateAuthorizationResponseIssuer({ iss, expectedIssuer: metadata.issuer, issParameterSupported })
    const grant = { metadata, clientInformation, resource, codeVerifier, redirectUri, iss, authorizationCode: code }
    return exchangeAuthorization(issuer, { ...grant, fetchFn: outbound.fetcher({}) })
  }
  const tokens = await exchange().catch(failedTo('complete the sign-in'))
  const signedIn: SignedIn = { issuer, metadata, clientInformation, resource, tokens, expiresAt: expiryOf(tokens) }
  const sealed = keyring.seal(JSON.stringify(signedIn), sealContext(server))
  await ledger.transact(orgId, async (transaction) => {
    const { count } = await transaction.db.upstream.updateMany({
      where: { kind: 'mcp', name, sealedSignIn: server.sealedSignIn },
      data: { auth: 'oauth', header: null, sealed, sealedSignIn: null, generation: newId('gen') },
    })
    if (count === 0) throw stale
    await quarantine(transaction, caller, server, 'The server has a new credential.')
  })
}

async function storedSignIn({ db, keyring }: Scope, { name, generation }: UpstreamRow) {
  const server = await db.upstream.findFirstOrThrow({ where: { kind: 'mcp', name, generation } })
  return { server, signedIn: JSON.parse(keyring.open(String(server.sealed), sealContext(server))) as SignedIn }
}

const headerOf = ({ tokens }: SignedIn): string => `Bearer ${tokens.access_token}`

/** A refresh token may work only once, so a process claims the refresh in the row, and the others wait for its result. */
async function liveSignIn(scope: Scope, upstream: UpstreamRow, refused: string | undefined): Promise<SignedIn> {
  for (;;) {
    const { server, signedIn } = await storedSignIn(scope, upstream)
    const { issuer, tokens: old, expiresAt, claimedUntil = 0, ...registration } = signedIn
    if (!old.refresh_token || (expiresAt > Date.now() && headerOf(signedIn) !== refused)) return signedIn
    let { sealed } = server
    const store = async (next: SignedIn): Promise<boolean> => {
      const where = { kind: 'mcp', name: server.name, sealed }
      sealed = scope.keyring.seal(JSON.stringify(next), sealContext(server))
      return (await scope.db.upstream.updateMany({ where, data: { sealed } })).count === 1
    }
    if (claimedUntil > Date.now() || !(await store({ ...signedIn, claimedUntil: Date.now() + 2 * REFRESH_MS }))) {
      await sleep(100)
      continue
    }
    let next: SignedIn = { ...signedIn, claimedUntil: undefined }
    try {
      const fetchFn = scope.outbound.fetcher({ timeoutMs: REFRESH_MS })
      const tokens = await refreshAuthorization(issuer, { ...registration, refreshToken: old.refresh_token, fetchFn })
      next = { ...next, tokens, expiresAt: expiryOf(tokens) }
      return next
    } finally {
      await store(next)
    }
  }
}

/** The `Authorization` header for a server, other than one that it has `refused`. */
export async function accessToken(
  scope: Scope,
  server: UpstreamRow,
  refused?: string,
): Promise<{ header: string; expiresAt: number }> {
  const signedIn = await liveSignIn(scope, server, refused).catch(() => {
    throw new OutboundError(
      'UNREACHABLE',
      'The sign-in to this server could not be renewed. A person can sign in again',
    )
  })
  return { header: headerOf(signedIn), expiresAt: signedIn.expiresAt }
}
