const MIN_LENGTH = 6
const HIDDEN = '[redacted]'

/** The part of a secret's base64 that is the same whatever stands around it, at each of its three alignments. */
function base64Cores(secret: string): string[] {
  return [0, 1, 2].flatMap((offset) => {
    const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(secret)])
    const core = bytes.toString('base64').slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3))
    return [core, core.replaceAll('+', '-').replaceAll('/', '_')]
  })
}

function spellings(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1)
  const encoded = encodeURIComponent(secret)
  return [
    ...[secret, json, json.replaceAll('/', '\\/'), JSON.stringify(json).slice(1, -1)],
    json.replace(/[<>&'+=]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`),
    ...[encoded, encoded.replaceAll('%20', '+'), Buffer.from(secret).toString('hex'), ...base64Cores(secret)],
  ]
}

/** The secret in a header's value: what follows a scheme, and for Basic what that decodes to as well. */
function secretsIn(value: string): string[] {
  const [, scheme, rest] = /^([a-z-]+) +(.+)$/i.exec(value) ?? []
  if (!rest) return [value]
  const basic = scheme?.toLowerCase() === 'basic' ? Buffer.from(rest, 'base64').toString() : ''
  // Some services take the key as the user name, with an empty or a fixed password.
  const [user = '', ...password] = basic.split(':')
  return [
    rest.length < MIN_LENGTH ? value : rest,
    basic,
    password.join(':').length < MIN_LENGTH ? user : password.join(':'),
  ]
}

/** Makes a function that hides these credentials in a text, also where it echoes them escaped or encoded. */
export function scrubber(headerValues: readonly string[]): (text: string) => string {
  const secrets = headerValues.flatMap(secretsIn).filter(({ length }) => length >= MIN_LENGTH)
  const needles = [...new Set(secrets.flatMap(spellings))].sort((a, b) => b.length - a.length)
  return (text) => needles.reduce((clean, needle) => clean.replaceAll(needle, HIDDEN), text)
}
