// Sets the checkout up, builds the servers, and runs one of the programs in src/ on Node 24.
import { spawnSync } from 'node:child_process'
import { run } from '../apps/cli/bootstrap/run.js'
import { packageRoot as cwd, prepare } from '../apps/cli/bootstrap/workspace.js'
import { setUpCheckout } from '../infra/test-setup.js'

const [program, ...args] = process.argv.slice(2)
const env = await setUpCheckout()
await prepare('cli')
for (const script of ['generate', 'build:servers']) await run('pnpm', ['run', script], { cwd, env })
process.exitCode = spawnSync('node', [`bench/src/${program}.ts`, ...args], { cwd, env, stdio: 'inherit' }).status ?? 1
