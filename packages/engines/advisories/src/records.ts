import { pipeline, Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { type ParsedAdvisory, parseAdvisory } from './osv.ts'
import { decodeText } from './text.ts'
import { type ByteSource, chunksOf, zipMembers } from './zip.ts'

export interface ReadRecord extends ParsedAdvisory {
  /** The file, with the archive member or line. */
  where: string
}

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>

/** The most that is held at once: one JSON document, or one line. */
const maxDocumentBytes = 32 << 20
const tooLarge = 'One JSON document or line may hold at most 32 MiB: use JSON Lines or a zip of records'

/** Which files of a folder or archive hold advisories. Hidden ones include what macOS adds to a zip. */
export const isAdvisoryFile = (path: string): boolean => /(^|[\\/])[^.\\/][^\\/]*\.(jsonl?|ndjson|gz|zip)$/i.test(path)

/** A record, an array of them, or the OSV API's `{"vulns": […]}`. */
function parseDocument(where: string, bytes: Buffer): ReadRecord[] | undefined {
  let value: { vulns?: unknown } | null
  try {
    value = JSON.parse(decodeText(bytes))
  } catch {
    return undefined
  }
  const list = value?.vulns ?? value
  return (Array.isArray(list) ? list : [value]).map((record) => ({ where, ...parseAdvisory(record) }))
}

async function* splitLines(chunks: Chunks): AsyncGenerator<Buffer> {
  let pending: Buffer[] = []
  let pendingBytes = 0
  for await (const chunk of chunks) {
    let start = 0
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      yield Buffer.concat([...pending, chunk.subarray(start, end + 1)])
      pending = []
      pendingBytes = 0
      start = end + 1
    }
    pending.push(chunk.subarray(start))
    pendingBytes += chunk.length - start
    if (pendingBytes > maxDocumentBytes) throw new Error(tooLarge)
  }
  yield Buffer.concat(pending)
}

async function* readLines(name: string, chunks: Chunks): AsyncGenerator<ReadRecord> {
  let number = 0
  for await (const line of splitLines(chunks)) {
    const where = `${name}:${++number}`
    if (line.some((byte) => byte > 32)) yield* parseDocument(where, line) ?? [{ where, problem: 'Not valid JSON' }]
  }
}

/** In an indented document no line but the first starts with a brace, and that one holds no whole record. */
const isJsonLines = (head: string): boolean => !/^\s*\[/.test(head) && /^\{.*\}[ \t]*$/m.test(head)

async function* readStream(name: string, chunks: Chunks): AsyncGenerator<ReadRecord> {
  const rest = concat(chunks)
  const held: Buffer[] = []
  let heldBytes = 0
  let nextLook = 1
  for await (const chunk of rest) {
    held.push(chunk)
    heldBytes += chunk.length
    if (heldBytes > maxDocumentBytes) throw new Error(tooLarge)
    // Looking again only when the text has doubled keeps the time linear.
    if (heldBytes < nextLook) continue
    nextLook = heldBytes * 2
    if (isJsonLines(decodeText(Buffer.concat(held)))) return yield* readLines(name, concat(held, rest))
  }
  const whole = Buffer.concat(held)
  yield* parseDocument(name, whole) ??
    (isJsonLines(decodeText(whole)) ? readLines(name, held) : [{ where: name, problem: 'Not valid JSON' }])
}

async function* concat(...parts: Chunks[]): AsyncGenerator<Buffer> {
  for (const part of parts) yield* part
}

const isGzip = (head: Buffer): boolean => head[0] === 0x1f && head[1] === 0x8b

/** The pipeline hands a failure to the stream that it returns, whose reader reports it. */
const gunzip = (chunks: Chunks): Chunks =>
  pipeline(Readable.from(chunks, { objectMode: false }), createGunzip({ chunkSize: 1 << 18 }), () => {})

function readContent(
  name: string,
  content: Buffer | Chunks,
  gzipped: boolean,
): AsyncIterable<ReadRecord> | ReadRecord[] {
  if (!Buffer.isBuffer(content)) return readStream(name, gzipped ? gunzip(content) : content)
  return (!gzipped && parseDocument(name, content)) || readContent(name, [content], gzipped)
}

/**
 * Streams the OSV records of one file: JSON or JSON Lines, gzipped or not, or a zip of those. It never throws:
 * whatever could not be read comes out as a `problem`. The order is stable, so a count of records is a checkpoint.
 */
export async function* readAdvisories(source: ByteSource): AsyncGenerator<ReadRecord> {
  const failure = (where: string, error: unknown): ReadRecord => ({ where, problem: (error as Error).message })
  try {
    const head = source.read(0, Math.min(source.size, 1 << 16))
    if (head.toString('latin1', 0, 2) !== 'PK') {
      yield* readContent(source.name, head.length === source.size ? head : chunksOf(source), isGzip(head))
      return
    }
    for await (const member of zipMembers(source)) {
      if (!isAdvisoryFile(member.name)) continue
      const where = `${source.name}/${member.name}`
      try {
        yield* readContent(where, await member.open(), /\.gz$/i.test(member.name))
      } catch (error) {
        yield failure(where, error)
      }
    }
  } catch (error) {
    yield failure(source.name, error)
  }
}
