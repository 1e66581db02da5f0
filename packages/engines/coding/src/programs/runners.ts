import { absolute, contentOf } from '../paths.ts'
import { quote, wordSet } from '../text.ts'
import { type Call, options, type Program, type Programs } from './call.ts'
import { followChild, judgeByName } from './shells.ts'
import { start } from './start.ts'

/** `npx cdk@2` and `npx @scope/tool` start `cdk` and `tool`. */
function startPackage(call: Call, args: string[]): string {
  const { operands, values } = options(args, '-p -c -w --package --call --from --with --python --workspace', true)
  const [code] = values('-c', '--call')
  const [name, ...rest] = operands
  if (code !== undefined) return followChild(call, code)
  return name === undefined
    ? ''
    : start(call, [name.replace(/(?<=.)@[^/]*$/, ''), ...rest.filter((arg, index) => index > 0 || arg !== '--')])
}

function scriptsOf(call: Call): Record<string, unknown> {
  try {
    return { ...JSON.parse(contentOf(call, 'package.json') ?? '{}').scripts }
  } catch {
    // The package manager will refuse the file too, and run nothing.
    return {}
  }
}

function runScript(call: Call, [name = '', ...args]: string[]): string | undefined {
  if (!call.args.includes('--dry-run')) judgeByName(call, name)
  const scripts = call.depth < 6 ? scriptsOf(call) : {}
  const extra = args.filter((arg) => arg !== '--').map(quote)
  const code = [`pre${name}`, name, `post${name}`].flatMap((each) => {
    const script = scripts[each]
    return typeof script === 'string' ? [[script, ...(each === name ? extra : [])].join(' ')] : []
  })
  return code.length > 0 ? followChild({ ...call, onDisk: true }, code.join('\n')) : undefined
}

const ownVerbs = wordSet(
  'add install i ci remove rm uninstall update up upgrade publish pack link list ls why info view audit outdated init create config version',
)

function packageManager(outer: Call): string | undefined {
  const { operands, values } = options(
    outer.args,
    `-C -F --dir --cwd --prefix --filter --workspace ${outer.name === 'npm' ? '-w' : ''}`,
    true,
  )
  const call = { ...outer, cwd: absolute(outer, values('-C', '--dir', '--cwd', '--prefix')[0] ?? '.') }
  const [verb = '', ...rest] = operands[0] === 'workspace' ? operands.slice(2) : operands
  if (/^(exec|dlx|x)$/.test(verb)) return startPackage(call, rest)
  if (/^run(-script)?$/.test(verb)) return runScript(call, options(rest, '-w --workspace --filter', true).operands)
  if (ownVerbs.has(verb) || verb === '') return undefined
  const output = runScript(call, [verb, ...rest])
  return output ?? (call.name === 'npm' ? undefined : start(call, [verb, ...rest]))
}

/** A tool that starts a command in its own environment after the word `run` or `exec`. */
const runsAfterVerb: Program = (call) => {
  const [verb, ...rest] = options(call.args, '-C --directory --project', true).operands
  if (verb === 'tool' && rest[0] === 'run') return startPackage(call, rest.slice(1))
  if (verb !== 'run' && verb !== 'exec') return undefined
  const { operands, has } = options(
    rest,
    '-n -p --name --with --python --env-file --extra --group --project --package --directory',
    true,
  )
  return start(
    call,
    has('-m') || operands[0]?.endsWith('.py') ? ['python', ...(has('-m') ? ['-m'] : []), ...operands] : operands,
  )
}

export const runnerPrograms: Programs = {
  'npx pnpx bunx uvx': (call) => startPackage(call, call.args),
  'npm pnpm yarn': packageManager,
  bun: (call) =>
    /^(-e|-p|--eval|--print)$/.test(call.args[0] ?? '') ? start(call, ['node', ...call.args]) : packageManager(call),
  'uv poetry pipenv pdm hatch rye pipx bundle conda mamba micromamba pixi rbenv pyenv asdf composer': runsAfterVerb,
  'make gmake just task rake turbo nx mage': (call) => {
    const { operands, has } = options(call.args, '-C -f -F --filter --file')
    if (has('-n', '--dry-run', '--just-print', '--dry')) return
    for (const target of operands) if (!/[=/]/.test(target) && target !== 'release') judgeByName(call, target)
  },
}
