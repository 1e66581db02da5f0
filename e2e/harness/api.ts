interface ApiOptions {
  /** In place of the client's own key. */
  readonly key?: string
  readonly headers?: Record<string, string>
}

/** A string body is sent as YAML, anything else as JSON. */
type Call<Result> = (method: string, path: string, body?: unknown, options?: ApiOptions) => Promise<Result>

/** Whatever the server sent: each spec asserts the shape it expects. */
type Body = ReturnType<typeof JSON.parse>

/** Returns the answer's body and throws unless it is 2xx. `raw` returns any answer. */
export type Api = Call<Body> & { raw: Call<{ status: number; headers: Headers; body: Body }> }

export function apiClient(url: string, defaultKey: string): Api {
  const raw: Api['raw'] = async (method, path, body, { key = defaultKey, headers } = {}) => {
    const isYaml = typeof body === 'string'
    const response = await fetch(url + path, {
      method,
      body: isYaml ? body : JSON.stringify(body),
      headers: {
        authorization: `Bearer ${key}`,
        ...(body !== undefined && { 'content-type': isYaml ? 'application/yaml' : 'application/json' }),
        ...headers,
      },
    })
    const isJson = /[/+]json\b/.test(response.headers.get('content-type') ?? '')
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    }
  }
  const call: Call<Body> = async (method, path, ...rest) => {
    const { status, body } = await raw(method, path, ...rest)
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`)
    return body
  }
  return Object.assign(call, { raw })
}
