import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

const WORKSPACE_FOLDERS = ['apps', 'packages', 'prisma', 'infra', 'bench', 'e2e', 'examples']
const IGNORED_ANYWHERE = /^(\..*|node_modules|generated|__pycache__)$/
/** Inside `src` a folder may have any name. */
const IGNORED_OUTSIDE_SRC = /^(dist|test|test-results|next-env\.d\.ts|.*\.(md|tsbuildinfo))$/
const MANIFEST = /(^|\/)package\.json$|^pnpm-.*\.yaml$/
const BUILD_INPUT = /^(apps|packages|prisma|infra)\/|^[^/]*\.(json|ts|yaml)$/

/**
 * @param {string} root
 * @param {string} folder Relative to the root, as the results are
 * @returns {string[]}
 */
function files(root, folder = '') {
  const isSource = folder.split('/').includes('src')
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !IGNORED_ANYWHERE.test(name) && (isSource || !IGNORED_OUTSIDE_SRC.test(name)))
    .flatMap((entry) => {
      const path = join(folder, entry.name)
      if (!entry.isDirectory()) return entry.isFile() ? [path] : []
      // A home may be kept in the checkout, and only the workspace's own folders matter.
      return folder || WORKSPACE_FOLDERS.includes(path) ? files(root, path) : []
    })
    .sort()
}

/** @param {string[]} parts */
const digest = (parts) => createHash('sha256').update(parts.join('\0')).digest('hex')

/**
 * Cheap enough for every command: only the manifests are read.
 * @param {string} root
 */
export function fingerprint(root) {
  const paths = files(root)
  /** @param {string} path */
  const stamp = (path) => {
    const { size, mtimeMs, ino } = statSync(join(root, path))
    return `${path} ${size} ${mtimeMs} ${ino}`
  }
  return {
    dependencies: digest(
      paths.filter((path) => MANIFEST.test(path)).map((path) => readFileSync(join(root, path), 'utf8')),
    ),
    sources: digest(paths.filter((path) => BUILD_INPUT.test(path)).map(stamp)),
  }
}
