import { hash } from 'node:crypto'
import { globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type BuildOptions, build, type Plugin } from 'esbuild'

const ruleFileApart: Plugin = {
  name: 'rule-file-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/rule-file\.ts$/ }, () => ({ path: './rule-file.cjs', external: true })),
}

/** CommonJS and minified, because the hook starts afresh for every tool call. */
export async function bundleHook(outdir: string): Promise<void> {
  const options = {
    absWorkingDir: import.meta.dirname,
    outdir,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    minify: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    // A real `import()` would start Node's ES module loader.
    supported: { 'dynamic-import': false },
    plugins: [ruleFileApart],
    logLevel: 'warning',
  } satisfies BuildOptions
  for (const stale of globSync('*.cache', { cwd: outdir })) rmSync(join(outdir, stale), { force: true })
  const ruleFile = '../../packages/clients/workstation/src/rule-file.ts'
  await build({ ...options, entryPoints: { main: 'src/main.ts', 'rule-file': ruleFile } })
  // The first line of the main bundle names its version, for the code cache.
  const program = readFileSync(join(outdir, 'main.cjs'), 'utf8')
  writeFileSync(join(outdir, 'main.cjs'), `// ${hash('sha256', program)}\n${program}`)
  await build({ ...options, entryPoints: { hook: 'src/start.ts' } })
}

if (import.meta.main) await bundleHook(join(import.meta.dirname, 'dist'))
