import { OutboundError } from './errors.ts'

export { OutboundError }

/** Throws unless the text is a URL that `fetch` would try. Forms call it to refuse a bad one before storing it. */
export function parseOutboundUrl(text: string | URL, origins?: readonly string[]): URL {
  const url = URL.parse(String(text))
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:')
    throw new OutboundError('URL_INVALID', 'The URL must start with https:// or http://')
  if (url.username || url.password)
    throw new OutboundError('URL_INVALID', 'The URL must not hold a user name or password')
  if (origins && !origins.some((origin) => URL.parse(origin)?.origin === url.origin))
    throw new OutboundError('ORIGIN_DENIED', `${url.origin} is not an allowed origin`)
  return url
}
