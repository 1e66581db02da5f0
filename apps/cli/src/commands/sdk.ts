import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Argument, type Command } from 'commander'
import { run } from '../../bootstrap/run.js'
import { jsonOption, print } from '../client.ts'

/** Both this file and its bundle are two folders below the app's. */
const BUILT = join(dirname(fileURLToPath(import.meta.url)), '../../dist/sdk')

const HELP = `
Examples:
  npm install "$(leasegate sdk)"          saves a tarball in this folder: commit it with your lockfile
  pip install "$(leasegate sdk python)"`

export default function sdk(command: Command): void {
  command
    .addArgument(new Argument('[language]').choices(['typescript', 'python']).default('typescript'))
    .option(...jsonOption)
    .addHelpText('after', HELP)
    .action(async (language: string, options: { json?: boolean }) => {
      const folder = join(BUILT, language)
      // npm would only link a folder, and the project would then break with the next upgrade of Leasegate.
      const path =
        language === 'python'
          ? folder
          : `./${(await run('npm', ['pack', '--loglevel=error', '--json=false', folder])).trim()}`
      print(options, { path }, () => path)
    })
}
