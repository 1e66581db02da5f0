import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { identify, isRunning } from './processes.js'

/**
 * A lock is a folder with one file, named after its holder. Renaming onto a folder succeeds only while it is empty,
 * and a dead holder's file is removed by its own name, so two takers can never both win.
 * @param {string} path
 * @returns {{ release(): void } | { holder: number }}
 */
export function tryLock(path) {
  const name = encodeURIComponent(`${process.pid} ${identify(process.pid)?.started}`)
  mkdirSync(dirname(path), { recursive: true })
  for (;;) {
    const offer = mkdtempSync(`${path}-`)
    writeFileSync(join(offer, name), '')
    try {
      renameSync(offer, path)
      return { release: () => rmSync(join(path, name), { force: true }) }
    } catch (error) {
      rmSync(offer, { recursive: true })
      if (!['ENOTEMPTY', 'EEXIST'].includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? '')) throw error
    }
    for (const holder of readdirSync(path)) {
      const [pid, ...started] = decodeURIComponent(holder).split(' ')
      if (isRunning({ pid: Number(pid), started: started.join(' ') })) return { holder: Number(pid) }
      rmSync(join(path, holder), { force: true })
    }
  }
}

/**
 * Waits its turn, then does the work.
 * @template T
 * @param {string} path
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withLock(path, work) {
  for (;;) {
    const lock = tryLock(path)
    if ('release' in lock) return work().finally(lock.release)
    await sleep(200)
  }
}
