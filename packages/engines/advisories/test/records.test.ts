import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { ZipFile } from 'yazl'
import { readBytes, record } from './support.ts'

const [a, b] = ['A-1', 'A-2'].map((id) => record(id, [{ introduced: '0' }]))
const lines = (...items) => items.map((item) => (typeof item === 'string' ? item : JSON.stringify(item))).join('\n')
const outcome = async (bytes) =>
  (await readBytes(Buffer.from(bytes))).map((r) => (r.problem ? `bad ${r.where}` : r.advisory.id))

function zip(files, options) {
  const archive = new ZipFile()
  for (const [name, content] of Object.entries(files)) archive.addBuffer(Buffer.from(content), name, options)
  archive.end()
  return buffer(archive.outputStream)
}

test.each([
  ['JSON Lines', lines(a, b)],
  ['JSON Lines from Windows', `\uFEFF${lines(a, '', b, '').replaceAll('\n', '\r\n')}`],
  ['gzip', gzipSync(lines(a, b))],
  ['an indented array', gzipSync(JSON.stringify([a, b], null, 2))],
  ['an array with a record on each line', gzipSync(`[\n${lines(a)},\n${lines(b)}\n]`)],
  ['an answer of the OSV API', JSON.stringify({ vulns: [a, b] })],
  [
    'a zip',
    zip({
      'a.json': JSON.stringify(a, null, 2),
      '__MACOSX/._a.json': 'x',
      LICENSE: 'x',
      'b.jsonl.gz': gzipSync(lines(b)),
    }),
  ],
  ['a zip with a large member', zip({ 'all.jsonl': lines({ ...a, details: 'é'.repeat(2e6) }, b) })],
])('reads %s', async (_, bytes) => {
  expect(await outcome(await bytes)).toEqual(['A-1', 'A-2'])
})

test('a bad record is reported where it stands, and stops nothing', async () => {
  expect(await outcome(lines('{"id": "cut', a, 'null', '{', b))).toEqual([
    'bad file:1',
    'A-1',
    'bad file:3',
    'bad file:4',
    'A-2',
  ])
  expect(await outcome(await zip({ 'a.json': '{', 'b.json': lines(b) }))).toEqual(['bad file/a.json', 'A-2'])
})

test('a bad entry leaves the rest of its record', async () => {
  const [result] = await readBytes(Buffer.from(lines({ ...a, affected: [{ package: { name: 7 } }, ...a.affected] })))
  expect(result).toMatchObject({
    problem: expect.stringContaining('unreadable package'),
    advisory: { affected: [{ key: 'npm:example-parser' }] },
  })
})

test('a file that is cut short or damaged is a problem', async () => {
  const archive = await zip({ 'a.json': lines(a) }, { compress: false })
  expect(await outcome(gzipSync(lines(a, b)).subarray(0, -12))).toContain('bad file')
  expect(await outcome(archive.subarray(0, -30))).toEqual(['bad file'])
  expect(await outcome(archive.fill('B', archive.indexOf('A-1'), archive.indexOf('A-1') + 1))).toEqual([
    'bad file/a.json',
  ])
})

test('a line without end is refused at the limit', async () => {
  expect(await readBytes(gzipSync(Buffer.alloc(40 << 20, 'x')))).toEqual([
    { where: 'file', problem: expect.stringContaining('32 MiB') },
  ])
})
