import { report } from '../../bootstrap/output.js'
import { admin } from './admin.ts'
import { up } from './up.ts'

const [command = 'up', ...args] = process.argv.slice(2)

try {
  if (process.platform === 'win32') throw new Error('The server runs on Linux and macOS. On Windows, use WSL.')
  if (command === 'up') await up(args)
  else process.exitCode = await admin(command === 'admin' ? args : [command, ...args])
} catch (error) {
  report(error)
  process.exitCode = 1
}
// A start that was interrupted may still be waiting for something.
process.exit()
