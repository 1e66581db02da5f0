import { Readable } from 'node:stream'
import { crc32, inflateRawSync } from 'node:zlib'
import yauzl from 'yauzl'

/** Bytes that can be read at any position. The caller decides where they live. */
export interface ByteSource {
  name: string
  size: number
  read(position: number, length: number): Buffer
}

export interface ZipMember {
  name: string
  /** The bytes, or a stream of them for a large member. */
  open(): Promise<Buffer | AsyncIterable<Buffer>>
}

const chunkBytes = 1 << 20

export function* chunksOf(source: ByteSource, start = 0, end = source.size): Generator<Buffer> {
  for (let position = start; position < end; position += chunkBytes)
    yield source.read(position, Math.min(chunkBytes, end - position))
}

class Reader extends yauzl.RandomAccessReader {
  readonly #source: ByteSource

  constructor(source: ByteSource) {
    super()
    this.#source = source
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(chunksOf(this.#source, start, end), { objectMode: false })
  }

  // The default opens a stream for each header, which dominates the time for an archive of small records.
  override read(
    into: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ): void {
    try {
      if (this.#source.read(position, length).copy(into, offset) < length) throw new Error('The archive is cut short')
      process.nextTick(done, null)
    } catch (error) {
      process.nextTick(done, error)
    }
  }
}

export async function* zipMembers(source: ByteSource): AsyncGenerator<ZipMember> {
  const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(source), source.size)
  for await (const entry of zip.eachEntry()) {
    yield {
      name: entry.fileName,
      async open() {
        const small = Math.max(entry.uncompressedSize, entry.compressedSize) <= chunkBytes
        if (!small || !entry.canDecodeFileData()) return checked(await zip.openReadStreamPromise(entry), entry.crc32)
        const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
        const stored = source.read(fileDataStart, entry.compressedSize)
        const chunkSize = Math.max(64, entry.uncompressedSize + 1)
        const bytes = entry.compressionMethod
          ? inflateRawSync(stored, { chunkSize, maxOutputLength: chunkBytes })
          : stored
        expectChecksum(crc32(bytes), entry.crc32)
        return bytes
      },
    }
  }
}

function expectChecksum(actual: number, expected: number): void {
  if (actual !== expected) throw new Error('The checksum does not match')
}

async function* checked(chunks: AsyncIterable<Buffer>, expected: number): AsyncGenerator<Buffer> {
  let checksum = 0
  for await (const chunk of chunks) {
    checksum = crc32(chunk, checksum)
    yield chunk
  }
  expectChecksum(checksum, expected)
}
