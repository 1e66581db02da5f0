// Puts the SDKs, ready to install, where `leasegate sdk` finds them. The commands themselves are bundled by infra/bundle.ts.
import { execFileSync } from 'node:child_process'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'

const typescript = '../../packages/clients/sdk'
const python = '../../packages/clients/sdk-python'

rmSync('dist/sdk', { recursive: true, force: true })

// The agent frameworks are installed only for tests, so their types are not there to check against.
const flags = ['--project', `${typescript}/tsconfig.build.json`, '--noCheck', '--outDir', 'dist/sdk/typescript/dist']
execFileSync('tsc', flags, { stdio: 'inherit' })
const { publishConfig, scripts, devDependencies, ...manifest } = JSON.parse(
  readFileSync(`${typescript}/package.json`, 'utf8'),
)
writeFileSync('dist/sdk/typescript/package.json', JSON.stringify({ ...manifest, ...publishConfig }, null, 2))
cpSync(`${typescript}/README.md`, 'dist/sdk/typescript/README.md')

for (const path of ['pyproject.toml', 'README.md', 'src']) {
  const filter = (source: string) => !source.endsWith('__pycache__')
  cpSync(`${python}/${path}`, `dist/sdk/python/${path}`, { recursive: true, filter })
}
