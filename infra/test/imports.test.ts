import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { checkImports } from '../imports.ts'

const FOLDERS = ['apps/gate', 'apps/web', 'packages/ledger', 'packages/engines/policy', 'packages/engines/expr']

function check(sources) {
  const root = mkdtempSync(join(tmpdir(), 'leasegate-imports-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const folder of FOLDERS) {
    const name = basename(folder)
    mkdirSync(join(root, folder, 'src'), { recursive: true })
    writeFileSync(join(root, folder, 'package.json'), JSON.stringify({ name: `@lg/${name}` }))
    writeFileSync(join(root, folder, 'src/index.ts'), sources[name] ?? '')
  }
  return checkImports(root)
}

test('imports that run down the layout pass', () => {
  const gate = "import { a } from '@lg/ledger/testing'\nimport 'node:fs'"
  expect(check({ gate, ledger: "export * from '@lg/policy'", policy: "import '@lg/expr'" })).toEqual([])
})

test.each([
  [{ policy: "import {\n  a,\n} from '@lg/ledger'" }, 'packages/ledger is above packages/engines/policy'],
  [{ gate: "await import('@lg/web')" }, 'nothing imports an app'],
  [{ gate: "import '../../../packages/ledger/src/index.ts'" }, 'use the name @lg/ledger'],
  [{ expr: "import { readFile } from 'node:fs/promises'" }, 'engines do no I/O'],
  [{ policy: "import '@lg/expr'", expr: "import '@lg/policy'" }, 'cycle: '],
])('%j is reported', (sources, problem) => {
  expect(check(sources)).toEqual([expect.stringContaining(problem)])
})
