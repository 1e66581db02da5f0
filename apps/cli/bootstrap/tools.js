import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { defaultHomePath, toolsPath } from './home.js'
import { withLock } from './lock.js'
import { say, step } from './output.js'
import { onPath, run, versionOf } from './run.js'

const NODE_MAJOR = 24
const NODE_FROM_NPM = 'node@24.18.1'

/**
 * @typedef {object} Download
 * @property {string} title What the user is told is being fetched
 * @property {string} folder
 * @property {string} [conda] The package on conda-forge, which is preferred
 * @property {string} [npm] The package on npm, at an exact version
 */

/** @param {string} folder */
const marker = (folder) => join(folder, '.fetched')

/**
 * Where a tool is kept. A second home, such as one to restore into, borrows what the usual home has already fetched.
 * @param {string} name
 */
export const toolFolder = (name) =>
  [toolsPath(), toolsPath(defaultHomePath())]
    .map((tools) => join(tools, name))
    .find((one) => existsSync(marker(one))) ?? join(toolsPath(), name)

/**
 * Fetches a tool once. An interrupted download has no marker, so it is fetched again.
 * @param {Download} download
 */
export async function fetchTool({ title, folder, conda, npm }) {
  if (existsSync(marker(folder))) return
  await withLock(`${folder}.lock`, async () => {
    if (existsSync(marker(folder))) return
    rmSync(folder, { recursive: true, force: true })
    const [client] = ['micromamba', 'mamba', 'conda'].flatMap(onPath)
    if (conda && client) {
      const args = ['create', '--yes', '--prefix', folder, '--override-channels', '--channel', 'conda-forge', conda]
      await step(`Fetching ${title} from conda-forge with ${basename(client)}`, () => run(client, args))
    } else if (npm) {
      if (conda) say(`${title} is not installed, nor is micromamba or conda: using a third party's build, ${npm}.`)
      mkdirSync(folder)
      // Newer npm runs an install script only where the project allows it.
      const allowScripts = { [npm.slice(0, npm.lastIndexOf('@'))]: true }
      writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, allowScripts }))
      const args = ['install', '--prefix', folder, '--global=false', '--no-audit', '--no-fund', npm]
      await step(`Fetching ${title} from npm`, () => run('npm', args, { cwd: folder }))
    } else {
      throw new Error(`${title} is not installed. Install it, or put micromamba or conda on PATH.`)
    }
    writeFileSync(marker(folder), '')
  })
}

/**
 * @param {string[]} programs
 * @param {(version: string) => boolean} fits
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export async function firstThatFits(programs, fits, options) {
  for (const program of programs) {
    const version = await versionOf(program, options)
    if (version && fits(version)) return program
  }
  return undefined
}

/** The Node that runs the servers: configured, installed, or fetched. */
export async function findNode() {
  /** @param {string} version */
  const fits = (version) => Number.parseInt(version, 10) >= NODE_MAJOR
  const configured = process.env.LEASEGATE_NODE
  if (configured) {
    if (await firstThatFits([configured], fits)) return configured
    throw new Error(`LEASEGATE_NODE is ${configured}, which is not Node ${NODE_MAJOR} or newer.`)
  }
  if (fits(process.versions.node)) return process.execPath
  const installed = await firstThatFits(onPath('node'), fits)
  if (installed) return installed

  const folder = toolFolder(`node-${NODE_MAJOR}`)
  await fetchTool({ title: `Node ${NODE_MAJOR}`, folder, conda: `nodejs=${NODE_MAJOR}`, npm: NODE_FROM_NPM })
  const fetched = await firstThatFits([join(folder, 'bin/node'), join(folder, 'node_modules/node/bin/node')], fits)
  if (fetched) return fetched
  throw new Error(`The Node in ${folder} does not run here. Install Node ${NODE_MAJOR}, or set LEASEGATE_NODE.`)
}

/**
 * @param {string} version
 * @param {string} root The workspace: a launcher such as Corepack picks its version by folder
 */
export async function findPnpm(version, root) {
  const installed = await firstThatFits(onPath('pnpm'), (found) => found === version, { cwd: root })
  if (installed) return installed
  const folder = toolFolder(`pnpm-${version}`)
  await fetchTool({ title: `pnpm ${version}`, folder, npm: `pnpm@${version}` })
  return join(folder, 'node_modules/.bin/pnpm')
}
