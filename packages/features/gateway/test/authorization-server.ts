import { hash, randomUUID } from 'node:crypto'

/**
 * The OAuth side of a remote MCP server, as a `guard` for `startMcpServer`. It agrees to every sign-in, checks PKCE, and
 * takes each code and refresh token once. Emptying `live` makes its access tokens expire.
 */
export function authorizationServer({ metadataPath = '/.well-known/oauth-protected-resource/mcp', scope = '' } = {}) {
  const [live, grants, issued] = [new Set(), new Map(), []]

  function guard({ url: target, headers, body }, response) {
    const url = new URL(target, `http://${headers.host}`)
    const { origin: issuer, searchParams: query } = url
    const json = (value, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value))
    const challenge = scope ? `Bearer resource_metadata="${issuer}${metadataPath}", scope="${scope}"` : 'Bearer'
    const answers = {
      '/mcp': () =>
        !live.has(headers.authorization) && response.writeHead(401, { 'www-authenticate': challenge }).end(),
      [metadataPath]: () => json({ resource: `${issuer}/mcp`, authorization_servers: [issuer] }),
      '/.well-known/oauth-authorization-server': () =>
        json({
          issuer,
          authorization_endpoint: `${issuer}/authorize`,
          token_endpoint: `${issuer}/token`,
          registration_endpoint: `${issuer}/register`,
          scopes_supported: ['tickets', 'everything', 'offline_access'],
          response_types_supported: ['code'],
          code_challenge_methods_supported: ['S256'],
        }),
      '/register': () => json({ ...JSON.parse(body), client_id: 'gate' }, 201),
      '/authorize'() {
        const code = randomUUID()
        grants.set(code, query.get('code_challenge'))
        const back = `${query.get('redirect_uri')}?${new URLSearchParams({ code, state: query.get('state') })}`
        return response.writeHead(302, { location: back }).end()
      },
      '/token'() {
        const { code, code_verifier, refresh_token, resource } = Object.fromEntries(new URLSearchParams(String(body)))
        const isProven =
          grants.get(code ?? refresh_token) === (code ? hash('sha256', code_verifier, 'base64url') : true)
        grants.delete(code ?? refresh_token)
        if (!isProven || resource !== `${issuer}/mcp`) return json({ error: 'invalid_grant' }, 400)
        const tokens = {
          token_type: 'Bearer',
          access_token: randomUUID(),
          refresh_token: randomUUID(),
          expires_in: 3600,
        }
        live.add(`Bearer ${tokens.access_token}`)
        grants.set(tokens.refresh_token, true)
        issued.push(tokens)
        return json(tokens)
      },
    }
    return answers[url.pathname] ? answers[url.pathname]() : json({}, 404)
  }
  return { guard, live, grants, issued }
}
