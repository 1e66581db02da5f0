import { generateKeyPairSync, sign } from 'node:crypto'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  ExportVerifier,
  eventLine,
  GENESIS_HASH,
  hashBody,
  hashEvent,
  readPins,
  signStatement,
  Tally,
} from '../src/index.ts'

const { privateKey, publicKey } = generateKeyPairSync('ed25519')
function signer(typ, payload) {
  const input = [{ alg: 'EdDSA', typ, kid: 'k1' }, payload]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.')
  return `${input}.${sign(null, Buffer.from(input), privateKey).toString('base64url')}`
}
const keys = new Map([['k1', publicKey]])
const time = '2027-01-01T00:00:00.000Z'

function chain(count, { org = 'org_1', bodyOf = (seq) => ({ amount: seq, note: 'é\u2028,"body":\0' }) } = {}) {
  const events = []
  for (let seq = 1; seq <= count; seq++) {
    const [salt, body] = [`salt${seq}`, JSON.stringify(bodyOf(seq))]
    const header = { version: 1, org, seq, time, type: 'thing.done', bodyHash: hashBody(salt, body) }
    events.push({ ...header, salt, body, hash: hashEvent(events.at(-1)?.hash ?? GENESIS_HASH, header) })
  }
  return events
}

const checkpoint = ({ org, seq, hash }) => signStatement({ kind: 'checkpoint', org, seq, hash, signedAt: time }, signer)
const erase = (event) => ({ ...event, salt: null, body: null })

/** Has a checkpoint after event 4, so event n stands on line n up to there and on line n + 1 after. */
function exported(events) {
  const tally = new Tally()
  const lines = events.flatMap((event) => {
    tally.add(event)
    if (event.seq !== 4) return eventLine(event)
    tally.checkpoints++
    return [eventLine(event), JSON.stringify(checkpoint(event))]
  })
  const trailer = signStatement({ kind: 'trailer', org: events[0].org, ...tally.claims(), signedAt: time }, signer)
  return [...lines, JSON.stringify(trailer)]
}

function verify(lines, pins = [], using = keys) {
  const verifier = new ExportVerifier(using, pins)
  for (const line of lines) verifier.push(line)
  return verifier.finish()
}

const events = chain(8)
const good = exported(events)

test('an export verifies, also with CRLF, a byte-order mark, empty lines or other spacing', () => {
  const verified = { ok: true, org: 'org_1', events: 8, erased: 0, checkpoints: 1 }
  expect(verify(good)).toMatchObject(verified)
  expect(verify(good.flatMap((line, at) => [`${at ? '' : '\ufeff'}${line}\r`, '']))).toMatchObject(verified)
  expect(verify(good.map((line) => JSON.stringify(JSON.parse(line), null, 1).replaceAll('\n', '')))).toMatchObject(
    verified,
  )
})

const forged = chain(8, { bodyOf: (seq) => (seq === 6 ? { amount: 0 } : JSON.parse(events[seq - 1].body)) })

test.each([
  ['a changed body', good.with(2, good[2].replace('"amount":3', '"amount":4')), 'CHANGED', 3],
  ['a changed type', good.with(2, good[2].replace('thing.done', 'thing.undone')), 'CHANGED', 3],
  ['an added member', good.with(2, good[2].replace('{', '{"approved":true,')), 'MALFORMED', 3],
  ['a second member of one name', good.with(2, good[2].replace('{', '{"type":"x",')), 'MALFORMED', 3],
  ['a dropped event', good.toSpliced(1, 1), 'OUT_OF_ORDER', 2],
  ['a dropped first event', good.slice(1), 'OUT_OF_ORDER', 1],
  ['a dropped last event', good.toSpliced(-2, 1), 'TRUNCATED', 8],
  ['swapped events', good.with(5, good[6]).with(6, good[5]), 'OUT_OF_ORDER', 5],
  ['a missing trailer', good.slice(0, -1), 'TRUNCATED', 9],
  ['an end at a checkpoint', good.slice(0, 5), 'TRUNCATED', 5],
  ['a line cut short', [...good.slice(0, 2), good[2].slice(0, 90)], 'MALFORMED', 3],
  ['an empty file', [], 'TRUNCATED', 1],
  ['recomputed hashes', exported(forged).with(-1, good.at(-1)), 'CHANGED', 5],
  [
    'a checkpoint posing as the trailer',
    [...good.slice(0, 4), good[4].replace('checkpoint', 'trailer')],
    'MALFORMED',
    5,
  ],
])('%s is found, and named', (_, lines, code, seq) => expect(verify(lines)).toMatchObject({ ok: false, code, seq }))

test('no change of one character, and no dropped, repeated or moved line, goes unnoticed', async () => {
  const line = fc.nat(good.length - 1)
  const edits = fc.oneof(
    fc.tuple(line, fc.nat(), fc.constantFrom(...'0Aa1"x')).map(([at, position, char]) => {
      const chars = good[at].split('')
      return good.with(at, chars.with(position % chars.length, char).join(''))
    }),
    line.map((at) => good.toSpliced(at, 1)),
    fc.tuple(line, line).map(([from, to]) => good.toSpliced(to, 0, good[from])),
    fc.tuple(line, line).map(([a, b]) => good.with(a, good[b]).with(b, good[a])),
  )
  await fc.assert(
    fc.property(edits, (lines) => verify(lines).ok === (lines.join() === good.join())),
    { seed: 3, numRuns: 1000 },
  )
})

test('bodies erased before the export verify, and one removed after it does not', () => {
  const lines = exported(events.with(1, erase(events[1])))
  expect(verify(lines)).toMatchObject({ ok: true, erased: 1 })
  expect(verify(lines.with(2, eventLine(erase(events[2]))))).toMatchObject({ ok: false, code: 'CHANGED' })
  expect(verify(lines.with(1, good[1]).with(2, eventLine(erase(events[2]))))).toMatchObject({ ok: false })
})

test("another organization's key does not verify it", () => {
  const other = generateKeyPairSync('ed25519').publicKey
  expect(verify(good, [], new Map([['k2', other]]))).toMatchObject({ code: 'KEY_UNKNOWN' })
  expect(verify(good, [], new Map([['k1', other]]))).toMatchObject({ code: 'SIGNATURE_INVALID' })
})

describe('against a checkpoint kept elsewhere', () => {
  const { pins } = readPins(checkpoint(events[6]), keys)

  test('a log that still holds it verifies', () => expect(verify(good, pins).ok).toBe(true))

  test.each([
    ['cut back', exported(events.slice(0, 6))],
    ['written again', exported(forged)],
  ])('a log that was %s and signed again verifies only without it', (_, lines) => {
    expect(verify(lines).ok).toBe(true)
    expect(verify(lines, pins)).toMatchObject({ code: 'ROLLED_BACK', seq: 7 })
  })

  test('an altered or foreign checkpoint is refused', () => {
    expect(readPins({ ...checkpoint(events[6]), seq: 2 }, keys)).toMatchObject({ code: 'SIGNATURE_INVALID' })
    expect(verify(exported(chain(8, { org: 'org_2' })), pins)).toMatchObject({ code: 'WRONG_ORGANIZATION' })
  })
})
