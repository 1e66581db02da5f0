import { execSync } from 'node:child_process'
import { chownSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { run, versionOf } from '../apps/cli/bootstrap/run.js'
import { packageRoot } from '../apps/cli/bootstrap/workspace.js'
import { apiClient, Instance, signIn } from './harness/index.ts'
import { cleanEnvironment } from './harness/instance.ts'

const NOBODY = { uid: 65534, gid: 65534 }

const POLICY = `version: 1
operations:
  payments.refund: { effect: write }
rules:
  - { id: small, operation: payments.refund, when: args.amount <= 50, decision: allow }
  - { id: large, operation: payments.refund, when: args.amount > 50 && args.amount <= 500, decision: ask }
tests:
  - { operation: payments.refund, args: { amount: 100 }, expect: ask }
`

const ADVISORY = {
  id: 'TEST-1',
  modified: '2026-01-01T00:00:00Z',
  affected: [
    {
      package: { ecosystem: 'PyPI', name: 'example-parser' },
      ranges: [{ type: 'ECOSYSTEM', events: [{ introduced: '0' }, { fixed: '1.3.0' }] }],
    },
  ],
}

const test = base.extend({
  folder: async ({ playwright: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'leasegate-install-'))
    await use(folder)
    rmSync(folder, { recursive: true, force: true })
  },
})

/** PATH as it was before the test runner put its own tools on it, when that still has a Node. */
async function machinePath() {
  const folders = process.env.PATH.split(delimiter).filter((folder) => !folder.startsWith(packageRoot))
  const path = folders.join(delimiter)
  return (await versionOf('node', { env: { PATH: path } })) ? path : process.env.PATH
}

async function installAndRunMainJob({ source, folder, page, env, account }) {
  const prefix = join(folder, 'prefix')
  await run('npm', ['install', '--global', '--prefix', prefix, source], { ...account, cwd: folder, env })
  const instance = await Instance.create({ ...account, command: [join(prefix, 'bin/leasegate')], env })
  try {
    const printed = await runWithoutServer(instance, folder)
    await instance.start()
    await runMainJob(instance, page)
    return printed + instance.log()
  } finally {
    await instance.remove()
  }
}

/** These come before the first start, so the first of them also does any building. Returns what that one said. */
async function runWithoutServer(instance, folder) {
  const cli = (args, input?) => instance.cli(args, { input, cwd: folder })
  const tested = await cli(['policy', 'test', '-'], POLICY)
  expect(tested).toMatchObject({ code: 0, stdout: expect.stringContaining('1 of 1 test passed') })
  expect(await cli(['policy', 'test', '-'], POLICY.replace('expect: ask', 'expect: allow'))).toMatchObject({ code: 1 })

  writeFileSync(join(folder, 'osv.json'), JSON.stringify(ADVISORY))
  const scan = (version) => {
    writeFileSync(join(folder, 'requirements.txt'), `example-parser==${version}\n`)
    return cli(['scan', 'requirements.txt', '--advisories', 'osv.json'])
  }
  expect(await scan('1.2.0')).toMatchObject({ code: 1, stdout: expect.stringContaining(ADVISORY.id) })
  expect(await scan('1.3.0')).toMatchObject({ code: 0 })

  for (const language of [[], ['python']])
    expect(existsSync(resolve(folder, (await cli(['sdk', ...language])).stdout.trim()))).toBe(true)

  // The hook is run as its host would run it, by the command in the host's settings.
  const env = { HOME: folder, CLAUDE_CONFIG_DIR: undefined }
  expect(await instance.cli(['hook', 'install', 'claude-code'], { env })).toMatchObject({ code: 0 })
  const settings = () => readFileSync(join(folder, '.claude/settings.json'), 'utf8')
  const [{ command }] = JSON.parse(settings()).hooks.PreToolUse[0].hooks
  const judge = (name) => {
    const call = { tool_name: 'Read', tool_input: { file_path: join(folder, name) } }
    const input = JSON.stringify({ hook_event_name: 'PreToolUse', cwd: folder, ...call })
    const { uid, gid } = statSync(folder)
    return execSync(command, { input, uid, gid, cwd: folder, env: { HOME: folder, PATH: process.env.PATH } }).toString()
  }
  expect(judge('notes.txt')).toBe('')
  expect(judge('.ssh/id_ed25519')).toMatch(/"permissionDecision":"(ask|deny)"/)
  return tested.stderr
}

async function runMainJob(instance, page) {
  const { adminKey, signInUrl } = await instance.createOrg()
  const admin = apiClient(instance.url, adminKey)
  await admin('PUT', '/v1/policy', POLICY)
  expect(await instance.cli(['policy', 'pull'], { env: { LEASEGATE_KEY: adminKey } })).toMatchObject({
    code: 0,
    stdout: POLICY,
  })
  const { key } = await admin('POST', '/v1/agents', { name: 'bot', grants: [{ operation: '*', resource: '*' }] })
  const agent = apiClient(instance.url, key)
  const refund = (amount) => agent('POST', '/v1/actions', { operation: 'payments.refund', args: { amount } })

  expect(await refund(5)).toMatchObject({ decision: 'allow' })
  expect(await refund(5000)).toMatchObject({ decision: 'deny', code: 'POLICY_DENIED' })
  const { id, approval } = await refund(100)
  await signIn(page, signInUrl)
  await page.goto(approval.url)
  await page.getByRole('button', { name: 'Approve', exact: true }).click()
  expect(await agent('GET', `/v1/actions/${id}?wait=30`)).toMatchObject({ state: 'approved' })
  const { lease } = await agent('POST', `/v1/actions/${id}/lease`, {})
  await agent('POST', `/v1/actions/${id}/settle`, { lease: lease.token, outcome: 'succeeded' })
  expect(await agent('POST', `/v1/actions/${id}/lease`, {})).toMatchObject({ code: 'ACTION_USED' })
}

test('the built package runs the main job for an ordinary user with an empty home, and builds nothing', async ({
  folder,
  page,
}) => {
  const source = (await run(process.execPath, [join(packageRoot, 'infra/package.js'), folder])).trim()
  const account = process.getuid() === 0 ? NOBODY : undefined
  if (account) chownSync(folder, account.uid, account.gid)
  const trust = Object.entries(process.env).filter(([name]) => /CERT|CA_BUNDLE|_PROXY$/i.test(name))
  const env = { ...Object.fromEntries(trust), PATH: await machinePath(), HOME: folder, LEASEGATE_HOME: undefined }
  const log = await installAndRunMainJob({ source, folder, page, env, account })
  expect(log).toContain(`Data is kept in ${folder}/.leasegate`)
  expect(log).not.toMatch(/Installing|Building/)
})

test('an install from a git URL builds the last commit and runs the main job', async ({ folder, page }) => {
  const env = cleanEnvironment()
  const log = await installAndRunMainJob({ source: `git+file://${packageRoot}`, folder, page, env })
  expect(log).toContain('Building the servers')
})
