import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { isRunning } from '../apps/cli/bootstrap/processes.js'
import { apiClient, expect, freePort, Instance, test } from './harness/index.ts'
import type { Organization } from './harness/instance.ts'

// These run in order on an instance of their own, beside the shared one.
test.describe.configure({ mode: 'serial' })

let own: Instance
let org: Organization
test.beforeAll(async () => {
  own = await Instance.create()
})
test.afterAll(() => own.remove())

const children = () => JSON.parse(readFileSync(join(own.home, 'run/children.json'), 'utf8'))
const readiness = () =>
  fetch(`${own.url}/readyz`).then(
    ({ status }) => status,
    () => 'down',
  )
const createAgent = (name, { url } = own) =>
  apiClient(url, org.adminKey)
    .raw('POST', '/v1/agents', { name, grants: [] })
    .then(({ status }) => status)

async function refusal(env, args = ['up']) {
  const { code, stderr } = await own.cli(args, { env })
  expect(code).toBe(1)
  return stderr.split('\n').filter((line) => line && !line.endsWith('…'))
}

test('a taken port or a bad setting is explained in one line', async () => {
  const server = createServer().listen(own.port, '127.0.0.1')
  await once(server, 'listening')
  expect(await refusal({})).toEqual([
    `leasegate: Port ${own.port} is taken. Stop what uses it, or set PORT to another.`,
  ])
  await once(server.close(), 'close')

  writeFileSync(join(own.folder, 'file'), '')
  for (const [name, value] of [
    ['PORT', 'eighty'],
    ['LEASEGATE_HOME', join(own.folder, 'file')],
    ['LEASEGATE_POSTGRES_BIN', own.folder],
    ['LEASEGATE_SECRET', 'short'],
    ['REDIS_URL', `redis://:hunter2@127.0.0.1:${await freePort()}`],
    ['PUBLIC_URL', 'gate.example'],
    ['DATABASE_URL', `postgres://nobody:hunter2@127.0.0.1:${await freePort()}/none`],
  ]) {
    const lines = await refusal({ [name]: value })
    expect(lines).toEqual([expect.stringContaining(name)])
    expect(lines[0]).not.toContain('hunter2')
  }
})

test('the first start prints a set-up link and keeps its secrets private', async () => {
  await own.start()
  expect(await readiness()).toBe(200)
  expect(own.log()).toMatch(new RegExp(`one-time link.*\\s+${own.url}/\\S+`))
  for (const name of ['secret', 'run/start.json', 'postgres/passwords.json']) {
    expect(statSync(join(own.home, name)).mode & 0o777).toBe(0o600)
  }
})

test('the printed export gives a command that finds this server, and an SDK that a project can install', () => {
  const cwd = join(own.home, 'project')
  mkdirSync(cwd)
  writeFileSync(join(cwd, 'package.json'), '{}')
  const env = { HOME: cwd, PATH: process.env.PATH, LEASEGATE_NO_BUILD: '1' }
  const script = `${/export .*/.exec(own.log())[0]}
    leasegate status
    npm install --offline --silent "$(leasegate sdk)"
    node --input-type=module -e "console.log(typeof (await import('@leasegate/sdk')).createGuard)"
    ls "$(leasegate sdk python)/src/leasegate/__init__.py"`
  expect(execFileSync('sh', ['-ec', script], { cwd, env, encoding: 'utf8' })).toMatch(
    new RegExp(`^Leasegate is ready at ${own.url}\nfunction\n.*__init__.py\n$`),
  )
})

test('two instances run side by side and share nothing', async ({ instance }) => {
  org = await own.createOrg()
  expect(await createAgent('first')).toBe(201)
  expect(await createAgent('second', instance)).toBe(401)
})

test('a second start on the same home is refused, and the first goes on', async () => {
  const before = children()
  expect(await refusal({ PORT: `${await freePort()}` })).toEqual([
    expect.stringContaining(`as process ${own.launcher().pid}`),
  ])
  expect(before.filter(isRunning)).toHaveLength(4)
})

test('each crashed part is started again', async () => {
  for (const [index, { pid }] of children().entries()) {
    process.kill(pid, 'SIGKILL')
    await expect
      .poll(() =>
        children()
          .filter(isRunning)
          .filter((child) => child.pid !== pid),
      )
      .toHaveLength(4)
    await expect.poll(readiness).toBe(200)
    expect(await createAgent(`after-crash-${index}`)).toBe(201)
  }
})

test('a start after kill -9 ends the orphans and has all the data', async () => {
  const before = children()
  // A frozen gate keeps the port and cannot end by itself.
  process.kill(before.at(-1).pid, 'SIGSTOP')
  await own.stop('SIGKILL')
  await own.start()
  expect(before.filter(isRunning)).toEqual([])
  expect(await createAgent('first')).toBe(409)
  expect(own.log()).not.toContain('one-time link')
})

test('Ctrl-C stops every process', async () => {
  const before = children()
  expect(before.filter(isRunning)).toHaveLength(4)
  await own.stop('SIGINT')
  expect(before.filter(isRunning)).toEqual([])
  expect(await readiness()).toBe('down')
})

test('admin commands work while the server is stopped, and leave nothing running', async () => {
  const { stdout } = await own.cli(['admin', 'sign-in-link', org.owner], { env: { PORT: undefined } })
  expect(stdout).toContain(`${own.url}/`)
  expect(children().filter(isRunning)).toEqual([])
})
