import { createHash, generateKeyPairSync } from 'node:crypto'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { findCredential, redact, redactText } from '../src/index.ts'

/** Made here, so that no scanner takes this file for a leak. */
const noise = (length, seed = 'a') =>
  `7${createHash('shake256', { outputLength: length * 2 })
    .update(seed)
    .digest('base64')
    .replace(/[^A-Za-z0-9]/g, '')}`.slice(0, length)

const privateKey = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).trim()
const credentials = [
  ...['admin', 'agent', 'task', 'receiver', 'machine', 'lease'].map((kind) => [
    'leasegate-token',
    `lg_${kind}_${noise(20)}-_${noise(20)}`,
  ]),
  ['private-key', privateKey],
  ['aws-access-key', `AKIA${noise(16).toUpperCase()}`],
  ['github-token', `ghp_${noise(36)}`],
  ['gitlab-token', `glpat-${noise(20)}`],
  ['slack-token', `xoxb-1234567890-${noise(24)}`],
  ['stripe-key', `sk_live_${noise(24)}`],
  ['anthropic-key', `sk-ant-api03-${noise(90)}`],
  ['openai-key', `sk-proj-${noise(60)}`],
  ['google-key', `AIza${noise(35)}`],
  ['registry-token', `npm_${noise(36)}`],
  ['jwt', `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.${noise(43)}`],
]
const github = `ghp_${noise(36)}`

const base64 = (text) => Buffer.from(text).toString('base64')
const encodings = {
  plain: (text) => text,
  base64,
  'base64 of a longer text': (text) => base64(`k: ${text} and more`),
  'wrapped base64': (text) => base64(`${'. '.repeat(23)}${text}`).replace(/.{76}/g, '$&\r\n'),
  'base64url in a path': (text) => `https://x.example/a/${Buffer.from(` ${text}`).toString('base64url')}`,
  hex: (text) => Buffer.from(text).toString('hex'),
  percent: (text) => Buffer.from(text).toString('hex').replace(/../g, '%$&'),
  'percent-encoded base64': (text) => encodeURIComponent(base64(text)),
  'base64 twice': (text) => base64(base64(text)),
}

describe.each(Object.entries(encodings))('%s', (_, encode) => {
  test.each(credentials)('a %s is found and redacted', (kind, credential) => {
    const text = `Here it is: ${encode(credential)} thanks`
    expect(findCredential({ parts: ['hello', text] })).toEqual({ kind, path: '/parts/1' })
    expect(redactText(text)).toMatch(/^Here it is: (https:\/\/x\.|https:\S+)?\[redacted\]\s+thanks$/)
  })
})

test.each([
  ['psql postgres://app:hunter2@db/app', 'psql postgres://app:[redacted]@db/app'],
  ['redis://:p@ss@cache:6379', 'redis://:[redacted]@cache:6379'],
  [
    'arn:aws:secretsmanager:eu:1:secret:prod/db password:hunter2',
    'arn:aws:secretsmanager:eu:1:secret:prod/db password:[redacted]',
  ],
  ['PGPASSWORD=hunter2 psql', 'PGPASSWORD=[redacted] psql'],
  ['{"password": "two words", "a": 1}', '{"password": "[redacted]", "a": 1}'],
  ['curl -H "Authorization: Basic YTpi" x', 'curl -H "Authorization: Basic [redacted]" x'],
  ['curl -u ada:hunter2 x', 'curl -u ada:[redacted] x'],
  ['login --password hunter2 --verbose', 'login --password [redacted] --verbose'],
  ['https://x.example/?token=abc123&page=2', 'https://x.example/?token=[redacted]&page=2'],
  [`${github} and ${github}`, '[redacted] and [redacted]'],
])('redacts the secret in %s', (text, expected) => {
  expect(redactText(text)).toBe(expected)
})

test.each([
  'Please reset your password: click the link below.',
  'The bearer of-this-letter-is-a-friend, and task-list-of-things-to-do-tomorrow is long',
  'https://shop.example/unsubscribe?token=9f8e7d6c5b4a39281706f5e4d3c2b1a0',
  'postgres://user:password@localhost/db and https://host:8080/@ada',
  'Set api_key=YOUR_API_KEY_GOES_HERE_123 in the file',
  'Keys start with lg_agent_ and risk_test_0123456789abcdefghij is a column',
])('ordinary text can be sent: %s', (text) => {
  expect(findCredential(text)).toBeUndefined()
})

test('ids, hashes and attachments raise no alarm and are not redacted', () => {
  const digest = (index, encoding, outputLength) =>
    createHash('shake256', { outputLength }).update(`${index}`).digest(encoding)
  const values = Array.from({ length: 2000 }, (_, i) => [
    digest(i, 'hex', 32),
    digest(i, 'base64', 48),
    digest(i, 'base64url', 32),
  ])
  const args = { values, ids: fc.sample(fc.uuid(), { seed: 1, numRuns: 500 }), file: digest(0, 'base64', 750_000) }
  expect(findCredential(args)).toBeUndefined()
  expect(redact(args, []).value).toBe(args)
})

test('redacts by path, by field name and in keys, and shares what is untouched', () => {
  const args = {
    body: { text: 'hello' },
    cards: [{ number: '4242', brand: 'visa' }],
    headers: { Authorization: 'abc', 'X-Api-Key': 'k', accept: 'text/html' },
    env: [{ name: 'DB_PASSWORD', value: 'p' }],
    argv: ['login', '--password', 'p'],
    'a/b': { [github]: 1 },
    kept: { token: 'USDC', nextPageToken: 'abcdefghijkl', maxTokens: 5, secret: false },
  }
  const before = structuredClone(args)
  const { value, redacted } = redact(args, [['body'], ['cards', '*', 'number'], ['absent']])
  expect(redacted).toEqual([
    '/body',
    '/cards/0/number',
    '/headers/Authorization',
    '/headers/X-Api-Key',
    '/env/0/value',
    '/argv/2',
    '/a~1b/[redacted]#0',
  ])
  expect(value.cards).toEqual([{ number: '[redacted]', brand: 'visa' }])
  expect(JSON.stringify(value)).not.toContain(github)
  expect(value.kept).toBe(args.kept)
  expect(args).toEqual(before)
  expect(findCredential(args)).toEqual({ kind: 'github-token', path: '/a~1b/[redacted]' })
})

test('keeps __proto__ as an ordinary key', () => {
  const { value } = redact(JSON.parse('{"__proto__": {"password": "p", "admin": true}}'), [])
  expect(JSON.stringify(value)).toBe('{"__proto__":{"password":"[redacted]","admin":true}}')
  expect(value.admin).toBeUndefined()
})

test('many finds under a long key are reported as the root', () => {
  const { value, redacted } = redact({ ['k '.repeat(100_000)]: Array(5000).fill({ password: 'p' }) }, [])
  expect(redacted).toEqual([''])
  expect(JSON.stringify(value)).not.toContain('"p"')
})

// Any of these would outlast the test's time-out if a pattern were quadratic.
test.each([
  'eyJ-',
  'eyJaaaaaaaaa-',
  '://a:',
  'a',
  'Z',
  '%25',
  'password ',
  '-----BEGIN ',
  '-u a',
  `${'Z'.repeat(27)}\n`,
])('finds a credential after 1 MiB of %j', (unit) => {
  expect(findCredential(`${unit.repeat(2 ** 20 / unit.length)} ${base64(github)}`)?.kind).toBe('github-token')
})
