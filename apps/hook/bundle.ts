import { join } from 'node:path'
import { build, type Plugin } from 'esbuild'

const ruleFileApart: Plugin = {
  name: 'rule-file-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/rule-file\.ts$/ }, () => ({ path: './rule-file.cjs', external: true })),
}

/** CommonJS and minified, because the hook starts afresh for every tool call. */
export async function bundleHook(outdir: string): Promise<void> {
  await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: { hook: 'src/main.ts', 'rule-file': '../../packages/clients/workstation/src/rule-file.ts' },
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
  })
}

if (import.meta.main) await bundleHook(join(import.meta.dirname, 'dist'))
