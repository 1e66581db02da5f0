import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { fingerprint } from '../bootstrap/fingerprint.js'
import { tryLock } from '../bootstrap/lock.js'
import { identify, isRunning } from '../bootstrap/processes.js'
import { loadSecret, markSecretInUse } from '../src/launcher/secret.ts'
import { addressOf, createHome, inHome, writePrivate } from '../src/launcher/settings.ts'
import { endOrphans } from '../src/launcher/supervisor.ts'

beforeEach(() => {
  const home = mkdtempSync(join(tmpdir(), 'leasegate-home-'))
  vi.stubEnv('LEASEGATE_HOME', home)
  vi.stubEnv('LEASEGATE_SECRET', '')
  createHome()
  return () => rmSync(home, { recursive: true })
})

function start(program, ...args) {
  const child = spawn(program, args)
  onTestFinished(() => child.kill('SIGKILL'))
  return child
}

test('an orphan is ended, and a stranger that has a recorded id is not', async () => {
  const [orphan, stranger] = [start('sleep', '600'), start('sleep', '600')].map(({ pid }) => identify(pid))
  writePrivate('run/children.json', JSON.stringify([orphan, { ...stranger, started: 'an earlier boot' }]))
  await endOrphans()
  expect([orphan, stranger].map(isRunning)).toEqual([false, true])
})

test('a lock is refused while its holder lives, and free once the holder is killed', async () => {
  const script = `const { tryLock } = await import('${import.meta.resolve('../bootstrap/lock.js')}')
    tryLock(process.argv[1]); console.log('held'); process.stdin.resume()`
  const holder = start(process.execPath, '-e', script, inHome('lock'))
  await once(holder.stdout, 'data')
  expect(tryLock(inHome('lock'))).toEqual({ holder: holder.pid })
  holder.kill('SIGKILL')
  await once(holder, 'exit')
  expect(tryLock(inHome('lock'))).toHaveProperty('release')
})

test('the secret is made once, kept private, and never silently replaced', () => {
  const secret = loadSecret()
  expect(Buffer.from(secret, 'base64url')).toHaveLength(32)
  expect(statSync(inHome('secret')).mode & 0o777).toBe(0o600)
  markSecretInUse(secret)
  expect(loadSecret()).toBe(secret)
  rmSync(inHome('secret'))
  expect(loadSecret).toThrow('The secret that this data was written with is missing')
  vi.stubEnv('LEASEGATE_SECRET', 'another')
  expect(loadSecret).toThrow('written with another secret')
  vi.stubEnv('LEASEGATE_SECRET', `another,${secret}`)
  expect(loadSecret()).toBe(`another,${secret}`)
})

test.each([
  [{}, 'http://localhost:4700'],
  [{ HOST: '0.0.0.0', PORT: '8080' }, 'http://localhost:8080'],
  [{ HOST: '::1' }, 'http://[::1]:4700'],
  [{ PUBLIC_URL: 'https://gate.example' }, 'https://gate.example'],
])('%j is opened at %s', (settings, url) => {
  expect(addressOf(settings).publicUrl).toBe(url)
})

test.each(['0', '65536', '80.5', '0x50', 'http'])('PORT=%s is refused', (PORT) => {
  expect(() => addressOf({ PORT })).toThrow('PORT must be a number from 1 to 65535')
})

test('only a change that a build reads calls for a build, and only a manifest for an install', () => {
  const afterWriting = (path) => {
    mkdirSync(dirname(inHome(path)), { recursive: true })
    writeFileSync(inHome(path), path)
    return fingerprint(inHome())
  }
  const first = afterWriting('apps/gate/src/main.ts')
  for (const path of ['apps/gate/test/a.test.ts', 'apps/gate/dist/main.js', 'docs/api.md', 'e2e/a.ts']) {
    expect(afterWriting(path)).toEqual(first)
  }
  let { sources } = first
  for (const path of ['apps/gate/src/routes.ts', 'apps/web/src/app/docs/page.tsx', 'apps/web/src/test/page.tsx']) {
    const next = afterWriting(path)
    expect(next.sources).not.toBe(sources)
    expect(next.dependencies).toBe(first.dependencies)
    sources = next.sources
  }
  expect(afterWriting('apps/gate/package.json').dependencies).not.toBe(first.dependencies)
})
