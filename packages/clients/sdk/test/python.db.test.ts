import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, it } from 'vitest'
import { useGate } from './gate.ts'
import { succeed } from './run.ts'

const gate = useGate()
const cwd = new URL('../../sdk-python', import.meta.url)

for (const [file, python] of [
  ['test_guard.py', process.env.LEASEGATE_TEST_PYTHON_LANGCHAIN],
  ['test_batch.py', process.env.LEASEGATE_TEST_PYTHON_OPENAI],
  ['test_langchain.py', process.env.LEASEGATE_TEST_PYTHON_LANGCHAIN],
  ['test_openai.py', process.env.LEASEGATE_TEST_PYTHON_OPENAI],
]) {
  it.skipIf(!python)(`passes ${file} in Python`, { timeout: 180_000 }, async ({ onTestFinished }) => {
    const approver = createServer(async ({ url }, response) =>
      response.end(JSON.stringify(await gate.approve(url.slice(1)))),
    )
    await once(approver.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => approver.close().closeAllConnections())
    const env = {
      LEASEGATE_URL: gate.url,
      LEASEGATE_KEY: (await gate.agent()).key,
      APPROVER_URL: `http://127.0.0.1:${approver.address().port}`,
      LANGSMITH_TRACING: 'false',
      PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
    }
    expect(await succeed(python, ['-m', 'pytest', '-q', `tests/${file}`], { cwd, env })).toMatch(/^\d+ passed/m)
  })
}
