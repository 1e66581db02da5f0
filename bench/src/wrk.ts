import { randomUUID } from 'node:crypto'
import { mkdtempDisposable, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onPath, run } from '../../apps/cli/bootstrap/run.js'

/** In a body, each of these becomes a value that is never sent twice, and that sorts at random. */
export const UNIQUE = '<unique>'

export interface Load {
  readonly url: string
  /** Sent in turn. */
  readonly requests: readonly { readonly body: string; readonly token?: string }[]
  readonly seconds: number
  readonly connections?: number
  /** Settle every lease that comes back. Needs all requests to carry one token. */
  readonly settle?: boolean
}

export interface Measured {
  /** Answers with a 2xx status. */
  readonly count: number
  readonly perSecond: number
  readonly p50Ms: number
  readonly p99Ms: number
}

export async function wrk({ url, requests, seconds, connections = 64, settle }: Load): Promise<Measured> {
  if (onPath('wrk').length === 0) throw new Error('The benchmark needs wrk: apt-get install wrk')
  await using folder = await mkdtempDisposable(join(tmpdir(), 'leasegate-wrk-'))
  const file = join(folder.path, 'requests')
  await writeFile(file, requests.map(({ token = '', body }) => `${token}\t${body}\n`).join(''))
  const options = [
    '-t1',
    `-c${connections}`,
    `-d${seconds}s`,
    '--timeout',
    '30s',
    '-s',
    join(import.meta.dirname, 'wrk.lua'),
  ]
  const output = await run('wrk', [...options, url, '--', file, randomUUID().slice(-8), settle ? 'settle' : ''])
  const [count = 0, micros = 0, p50 = 0, p99 = 0] = JSON.parse(output.slice(output.lastIndexOf('['))) as number[]
  return { count, perSecond: count / (micros / 1e6), p50Ms: p50 / 1000, p99Ms: p99 / 1000 }
}
