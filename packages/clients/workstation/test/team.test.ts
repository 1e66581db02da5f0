import { generateKeyPairSync, sign } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { loadSetup, State } from '../src/index.ts'
import { enrol } from '../src/team.ts'

const { publicKey, privateKey } = generateKeyPairSync('ed25519')
const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url')
const body = (version) => `${encode({ typ: 'coding-rules+jwt' })}.${encode({ sub: 'laptop', version, rules: {} })}`
const signatureOf = (version) => sign(null, Buffer.from(body(version)), privateKey).toString('base64url')

test('cached rules count only if they are the ones verified at the refresh, or bear the signature', async () => {
  const home = mkdtempSync(join(tmpdir(), 'leasegate-team-'))
  onTestFinished(() => rmSync(home, { recursive: true }))
  const token = `${body(1)}.${signatureOf(1)}`
  const publicKeys = { first: publicKey.export({ format: 'jwk' }).x }
  const server = createServer((_, response) => response.end(JSON.stringify({ token, publicKeys })))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const state = new State(home)
  const url = `http://127.0.0.1:${server.address().port}`
  await enrol(state, { url, key: 'key', machine: 'laptop', org: 'acme', member: 'dev' })
  server.close().closeAllConnections()
  const version = async () => (await loadSetup(state, home)).team?.version

  expect(state.read('machine')?.verified).toBe(token)
  expect(await version()).toBe(1)
  state.write('rules', { token: `${body(2)}.${signatureOf(2)}` })
  expect(await version()).toBe(2)
  state.write('rules', { token: `${body(3)}.${signatureOf(1)}` })
  await expect(version()).rejects.toThrow('missing or altered')
})

test('after idling the rules are fetched before the call is judged, and a silent server leaves the cache in doubt', async () => {
  const home = mkdtempSync(join(tmpdir(), 'leasegate-team-'))
  onTestFinished(() => rmSync(home, { recursive: true }))
  const publicKeys = { first: publicKey.export({ format: 'jwk' }).x }
  let served = 1
  const server = createServer((_, response) => {
    if (served) response.end(JSON.stringify({ token: `${body(served)}.${signatureOf(served)}`, publicKeys }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const state = new State(home)
  const url = `http://127.0.0.1:${server.address().port}`
  await enrol(state, { url, key: 'key', machine: 'laptop', org: 'acme', member: 'dev' })
  const afterIdling = async (ms) => {
    state.write('sync', { at: Date.now() - ms })
    const { team, settings } = await loadSetup(state, home)
    return [team?.version, settings.isInDoubt]
  }

  served = 2
  expect(await afterIdling(0)).toEqual([1, false])
  expect(await afterIdling(60_000)).toEqual([2, false])
  served = 0
  expect(await afterIdling(60_000)).toEqual([2, true])
}, 30_000)
