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
}

await cli()
