import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { toolsPath } from '../../apps/cli/bootstrap/home.js'
import { onPath } from '../../apps/cli/bootstrap/run.js'
import { fetchTool } from '../../apps/cli/bootstrap/tools.js'
import type { Child } from '../../apps/cli/src/launcher/child.ts'

/** A peer's program from conda-forge, unless it is installed. Peers are never dependencies of the product. */
export async function fromConda(name: string): Promise<string> {
  const [installed] = onPath(name)
  if (installed) return installed
  const folder = join(toolsPath(), name)
  await fetchTool({ title: name, folder, conda: name })
  return join(folder, 'bin', name)
}

/** The `node_modules` folder that holds a peer's package, given as `name@version`. */
export async function fromNpm(npm: string): Promise<string> {
  const folder = join(toolsPath(), npm.replace(/\W+/g, '-'))
  await fetchTool({ title: npm, folder, npm })
  return join(folder, 'node_modules')
}

export async function untilAnswers(child: Child, url: string): Promise<void> {
  while (!(await fetch(url).catch(() => undefined))?.ok) {
    if (child.hasEnded())
      throw new Error(`${child.process.spawnfile} ended (${await child.ended}) before ${url} answered`)
    await sleep(25)
  }
}
