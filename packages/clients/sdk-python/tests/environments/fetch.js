import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { toolsPath } from '../../../../../apps/cli/bootstrap/home.js'
import { fetchTool } from '../../../../../apps/cli/bootstrap/tools.js'

/**
 * Fetches the Python environments from conda-forge, and names them to the tests, which skip by name without them.
 * @param {NodeJS.ProcessEnv} env
 */
export async function fetchPython(env) {
  for (const name of ['langchain', 'openai']) {
    const folder = join(toolsPath(), `python-${name}`)
    const conda = `--file=${fileURLToPath(new URL(`${name}.txt`, import.meta.url))}`
    await fetchTool({ title: `Python with ${name}`, folder, conda })
    env[`LEASEGATE_TEST_PYTHON_${name.toUpperCase()}`] = join(folder, 'bin/python')
  }
}
