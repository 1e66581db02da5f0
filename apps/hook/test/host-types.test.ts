import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { hosts } from '@leasegate/coding'
import { expect, test } from 'vitest'

const repository = join(import.meta.dirname, '../../..')
const cache = join(repository, '.cache/host-types')

/** Codex's schema comes in no small package, and Cursor publishes none: `hook.test.ts` states their shapes. */
const published = [
  ['claude-code', '@anthropic-ai/claude-agent-sdk@0.3.358', 'sdk.js', 'SyncHookJSONOutput'],
  ['gemini', '@google/gemini-cli-core@0.61.0', 'dist/src/hooks/types.js', 'BeforeToolOutput'],
  ['copilot', '@github/copilot-sdk@1.0.34', 'dist/types.js', 'PreToolUseHookOutput'],
]

/** Only the package itself, once: as dependencies, these would bring each host's whole program along. */
function unpack(name) {
  const folder = join(cache, name.replace('/', '-'))
  if (existsSync(folder)) return folder
  mkdirSync(cache, { recursive: true })
  const cwd = mkdtempSync(join(cache, 'partial-'))
  const archive = execFileSync('npm', ['pack', '--silent', name], { cwd, encoding: 'utf8' }).trim()
  execFileSync('tar', ['-xzf', archive], { cwd })
  renameSync(join(cwd, 'package'), folder)
  rmSync(cwd, { recursive: true })
  return folder
}

test.each(published)('every answer to %s fits the types of %s', { timeout: 180_000 }, (host, name, module, type) => {
  const folder = unpack(name)
  const answers = ['defer', 'allow', 'ask', 'deny'].flatMap((verdict) => hosts[host].answer(verdict, 'Why.') ?? [])
  const refusal = JSON.stringify(answers.at(-1))
  writeFileSync(
    join(folder, 'answers.mts'),
    `import type { ${type} as Answer } from './${module}'
    export const answers: Answer[] = ${JSON.stringify(answers)}
    // @ts-expect-error
    export const wrongVerdict: Answer = ${refusal.replace('"deny"', '"refuse"')}
    // @ts-expect-error
    export const wrongMember: Answer = ${refusal.replace(/eason"/, 'easons"')}`,
  )
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: 'nodenext', types: [] }
  writeFileSync(join(folder, 'answers.json'), JSON.stringify({ compilerOptions, files: ['answers.mts'] }))
  const { status, stdout } = spawnSync(
    join(repository, 'node_modules/.bin/tsc'),
    ['-p', join(folder, 'answers.json')],
    {
      encoding: 'utf8',
    },
  )
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' })
})
