import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'

/** What no build reads: outputs, tests, prose, and anything hidden. */
const IGNORED =
  /^(\..*|node_modules|dist|generated|test|docs|test-results|playwright-report|__pycache__|next-env\.d\.ts|.*\.(md|tgz|tsbuildinfo|spec\.ts))$/

/**
 * @param {string} folder
 * @returns {string[]}
 */
function sourceFiles(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !IGNORED.test(entry.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name)
      if (entry.isDirectory()) return sourceFiles(path)
      return entry.isFile() ? [path] : []
    })
    .sort()
}

/** @param {string[]} parts */
const digest = (parts) => createHash('sha256').update(parts.join('\0')).digest('hex').slice(0, 16)

/**
 * Cheap enough for every command: only the manifests are read.
 * @param {string} root
 */
export function fingerprint(root) {
  const files = sourceFiles(root)
  const manifests = files.filter((path) => /^(package\.json|pnpm-.*\.yaml)$/.test(basename(path)))
  const sources = files.filter((path) =>
    /^(apps|packages|prisma|infra)\/|^[^/]*\.(json|ts|yaml)$/.test(path.slice(root.length + 1)),
  )
  return {
    dependencies: digest(manifests.map((path) => readFileSync(path, 'utf8'))),
    sources: digest(
      sources.map((path) => {
        const { size, ctimeMs } = statSync(path)
        return `${path} ${size} ${ctimeMs}`
      }),
    ),
  }
}
