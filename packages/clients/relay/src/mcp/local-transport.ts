import type { ChildProcess } from 'node:child_process'
import { StringDecoder } from 'node:string_decoder'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { ExactResults } from './integers.ts'

/** The SDK's transport, which would round the large integers in a tool's structured result. */
export class LocalTransport extends StdioClientTransport {
  readonly #exact = new ExactResults()
  override onmessage = this.#exact.restore

  override async start(): Promise<void> {
    await super.start()
    // The SDK shows the bytes nowhere else. It ends a server whose line grows too long.
    const { stdout } = (this as unknown as { _process: ChildProcess })._process
    const decoder = new StringDecoder()
    let unfinished = ''
    stdout?.prependListener('data', (chunk: Buffer) => {
      const lines = decoder.write(chunk).split('\n')
      lines[0] = unfinished + lines[0]
      unfinished = lines.pop() as string
      lines.forEach(this.#exact.see)
    })
  }
}
