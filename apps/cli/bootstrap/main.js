// This folder is JavaScript with no dependencies: it runs on Node 20 before anything is installed or built.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { report } from './output.js'
import { prepare } from './workspace.js'

/**
 * Builds what the command needs, when this is a source tree, and hands over to its bundle.
 * @param {string | undefined} command
 * @param {boolean} isHookEvent
 */
export async function main(command, isHookEvent) {
  try {
    const root = await prepare('cli')
    const isLauncher = ['up', 'admin', 'backup', 'restore', 'doctor'].includes(command ?? '')
    const bundle = isHookEvent ? 'hook/dist/hook.cjs' : `cli/dist/${isLauncher ? 'launcher' : 'commands/main'}.js`
    await import(pathToFileURL(join(root, 'apps', bundle)).href)
  } catch (error) {
    report(error)
    // Hosts run the tool call after any other failure code.
    process.exit(isHookEvent ? 2 : 1)
  }
}
