import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { vi } from 'vitest'

/** Starts a driver. `start(command)` gives the events of one command as they come, and its `end`. */
export function startDriver(program, args, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['pipe', 'pipe', 'inherit'] })
  const runs = []
  createInterface({ input: child.stdout }).on('line', (line) => {
    const { id, event, data } = JSON.parse(line)
    runs[id][event].push(data)
  })
  return {
    start(command) {
      const events = { approval: [], effect: [], task: [], end: [] }
      child.stdin.write(`${JSON.stringify({ ...command, id: runs.push(events) - 1 })}\n`)
      const first = (event) => vi.waitUntil(() => events[event][0], { timeout: 50_000, interval: 10 })
      return { first, effects: events.effect, tasks: events.task, end: () => first('end') }
    },
    stop: () => child.kill(),
  }
}
