import { mkdtempDisposable, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startChild } from '../../../apps/cli/src/launcher/child.ts'
import { untilAnswers } from '../programs.ts'
import type { Request } from '../scenario.ts'

/** A policy server that is running on loopback. */
export interface Peer extends AsyncDisposable {
  readonly url: string
  body(request: Request): string
  allows(answer: string): boolean
}

/** Runs a program in a temporary folder that holds `files`, until it is disposed of. */
export async function serve(
  program: string,
  args: string[],
  files: Record<string, string>,
  healthUrl: string,
): Promise<AsyncDisposable> {
  await using cleanUp = new AsyncDisposableStack()
  const { path } = cleanUp.use(await mkdtempDisposable(join(tmpdir(), 'leasegate-peer-')))
  for (const [name, content] of Object.entries(files)) await writeFile(join(path, name), content)
  // Its output goes to a file, as a decision log would.
  const child = startChild('sh', ['-c', 'exec "$@" >output.log 2>&1', 'sh', program, ...args], {
    cwd: path,
    stdio: 'ignore',
  })
  cleanUp.defer(() => child.stop('SIGKILL'))
  await untilAnswers(child, healthUrl)
  return cleanUp.move()
}
