import { closeSync, fstatSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import {
  type InventoryResult,
  isAdvisoryFile,
  isInventoryFile,
  maxInventoryBytes,
  type ReadRecord,
  readAdvisories,
  readInventory,
} from '@leasegate/advisories'

/** Installed packages carry lockfiles of their own, which say nothing about this project. */
const installed = new Set(['node_modules', 'vendor', 'site-packages', '.git', '.venv'])

/** A file as it is, or the wanted files below a folder. A link to a folder is not followed. */
function* filesAt(path: string, wanted: (name: string) => boolean): Generator<string> {
  if (!statSync(path).isDirectory()) return yield path
  for (const entry of readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (!entry.isDirectory()) {
      if (wanted(entry.name)) yield join(path, entry.name)
    } else if (!installed.has(entry.name)) yield* filesAt(join(path, entry.name), wanted)
  }
}

function readInventoryFile(file: string): InventoryResult {
  try {
    const stats = statSync(file)
    if (!stats.isFile()) return { ok: false, error: 'Not a regular file' }
    if (stats.size > maxInventoryBytes) return { ok: false, error: 'An inventory may hold at most 64 MiB' }
    return readInventory(file, readFileSync(file))
  } catch (error) {
    return { ok: false, error: (error as Error).message }
  }
}

/** The inventories at these paths, and the requirements files that they include. */
export function readInventories(paths: string[]): (InventoryResult & { file: string })[] {
  const queue = paths.flatMap((path) => [...filesAt(path, isInventoryFile)])
  const results = new Map<string, InventoryResult & { file: string }>()
  for (const file of queue) {
    if (results.has(resolve(file))) continue
    const result = readInventoryFile(file)
    results.set(resolve(file), { file, ...result })
    if (!result.ok) continue
    result.inventory.unmatched = result.inventory.unmatched.filter(({ include }) => {
      // A scanned project must not get any file that it names, such as a key, echoed into the report.
      if (!include || !/^[^:]+\.(txt|in)$/.test(include)) return true
      queue.push(join(dirname(file), include))
      return false
    })
  }
  return [...results.values()]
}

export async function* readAdvisoryFiles(paths: string[]): AsyncGenerator<ReadRecord> {
  for (const name of paths.flatMap((path) => [...filesAt(path, isAdvisoryFile)])) {
    let descriptor: number | undefined
    try {
      const file = openSync(name, 'r')
      descriptor = file
      const stats = fstatSync(file)
      if (!stats.isFile()) throw new Error('Not a regular file')
      const read = (position: number, length: number): Buffer => {
        const buffer = Buffer.allocUnsafe(length)
        return buffer.subarray(0, readSync(file, buffer, 0, length, position))
      }
      yield* readAdvisories({ name, size: stats.size, read })
    } catch (error) {
      yield { where: name, problem: (error as Error).message }
    } finally {
      if (descriptor !== undefined) closeSync(descriptor)
    }
  }
}
