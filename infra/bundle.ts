import { rmSync } from 'node:fs'
import { type BuildOptions, build } from 'esbuild'

const common = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  logLevel: 'warning',
  // CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
} satisfies BuildOptions

async function cli(): Promise<void> {
  rmSync('apps/cli/dist/commands', { recursive: true, force: true })
  const options = { ...common, target: 'node20', mainFields: ['module', 'main'] }
  // Splitting makes each command a chunk that is read only when it runs.
  await build({ ...options, entryPoints: ['apps/cli/src/main.ts'], outdir: 'apps/cli/dist/commands', splitting: true })
  await build({ ...options, entryPoints: ['apps/cli/src/launcher/main.ts'], outfile: 'apps/cli/dist/launcher.js' })
}

async function servers(): Promise<void> {
  const entryPoints = ['gate', 'worker', 'admin'].map((app) => ({
    in: `apps/${app}/src/main.ts`,
    out: `${app}/dist/main`,
  }))
  // Optional native drivers, which `pg` and BullMQ load only when asked to.
  const external = ['pg-native', '@valkey/valkey-glide']
  await build({ ...common, target: 'node24', entryPoints, outdir: 'apps', external })
}

await (process.argv[2] === 'servers' ? servers() : cli())
