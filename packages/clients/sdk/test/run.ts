import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { vi } from 'vitest'
import { onPath } from '../../../../apps/cli/bootstrap/run.js'

/** Starts a program. `link()` waits for it to print an approval link, and gives the action's id. */
export function start(program, args, { env, ...options } = {}) {
  const child = spawn(program, args, { ...options, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] })
  const output = { stdout: '', stderr: '' }
  for (const name of Object.keys(output)) {
    child[name].on('data', (chunk) => {
      output[name] += chunk
    })
  }
  const printed = (pattern) => vi.waitUntil(() => pattern.exec(output.stdout + output.stderr), { timeout: 50_000 })
  return {
    child,
    output,
    printed,
    link: async () => (await printed(/\/actions\/(act_\w+)\s/))[1],
    ended: once(child, 'close').then(([status]) => ({ status, ...output })),
  }
}

/** Runs a program that must succeed, and returns what it printed. */
export async function succeed(...command) {
  const { status, stdout, stderr } = await start(...command).ended
  if (status !== 0) throw new Error(`${command[0]} ${command[1].join(' ')} exited with ${status}\n${stdout}${stderr}`)
  return stdout
}

/** The oldest supported Node on PATH: under `npm test`, the one that the user started it with. */
export function oldestNode() {
  const majors = onPath('node').map((path) => [
    Number.parseInt(execFileSync(path, ['-p', 'process.versions.node']), 10),
    path,
  ])
  return majors.filter(([major]) => major >= 20).sort(([a], [b]) => a - b)[0][1]
}
