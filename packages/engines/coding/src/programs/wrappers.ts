import { report } from '../inspection.ts'
import { absolute } from '../paths.ts'
import { bind } from '../shell/scope.ts'
import { ENVIRONMENT, UNKNOWN } from '../text.ts'
import { type Call, options, type Program, type Programs } from './call.ts'
import { followChild } from './shells.ts'
import { start } from './start.ts'

/** Starts what follows any leading `NAME=value` words. */
function startWithVariables(call: Call, argv: string[], changes: Partial<Call> = {}): string | undefined {
  const first = argv.findIndex((word) => !/^\w+=|^-$/.test(word))
  if (first < 0) return undefined
  const scope = argv
    .slice(0, first)
    .reduce(
      (outer, word) => bind(outer, word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)),
      call.scope,
    )
  return start(call, argv.slice(first), { ...changes, scope })
}

/** A program that takes options, then `skipped` operands of its own, then a command. */
const wraps =
  (valued = '', skipped = 0): Program =>
  (call) =>
    startWithVariables(
      call,
      options(call.args, valued, true)
        .operands.slice(skipped)
        .filter((word, index) => index > 0 || word !== '--'),
    )

/** A program whose command follows `--`. */
const afterDashes: Program = (call) =>
  call.args.includes('--') ? startWithVariables(call, call.args.slice(call.args.indexOf('--') + 1)) : undefined

/** A program that hands each of its operands to a shell. */
const runsEach =
  (valued: string): Program =>
  (call) =>
    options(call.args, valued)
      .operands.map((code) => followChild(call, code))
      .join('\n')

const commandOption = (call: Call): string | undefined => {
  const [code] = options(call.args, '-c --command --run').values('-c', '--command', '--run')
  return code === undefined ? undefined : followChild(call, code)
}

export const wrapperPrograms: Programs = {
  env: (call) => {
    const { operands, values, has } = options(call.args, '-u -C -S --unset --chdir --split-string', true)
    const [folder] = values('-C', '--chdir')
    if (has('-S', '--split-string'))
      return followChild(call, [...values('-S', '--split-string'), ...operands].join(' '))
    const changes = folder ? { cwd: absolute(call, folder) } : {}
    return startWithVariables(call, operands, changes) ?? (has('-i', '--help', '--version') ? UNKNOWN : ENVIRONMENT)
  },
  'sudo doas pkexec run0 sudoedit': (call) => {
    report(call, 'system.privilege')
    return wraps('-u -g -h -p -C -D -R -T -U --user --group --chdir')(call)
  },
  'su runuser': (call) => {
    report(call, 'system.privilege')
    return commandOption(call) ?? afterDashes(call)
  },
  command: (call) => (/^-[vV]/.test(call.args[0] ?? '') ? `/usr/bin/${call.args[1]}` : wraps()(call)),
  'builtin nohup setsid unbuffer caffeinate chronic busybox toybox shx sail cross-env noglob fakeroot proxychains torsocks corepack':
    wraps(),
  exec: wraps('-a'),
  sshpass: wraps('-p -f -d -P'),
  'time gtime': wraps('-f -o --format --output'),
  'nice ionice stdbuf': wraps('-n -c -i -o -e --adjustment'),
  'timeout gtimeout': wraps('-s -k --signal --kill-after', 1),
  'taskset chrt chroot gosu': wraps('', 1),
  'strace ltrace xvfb-run valgrind unshare systemd-run': wraps('-e -o -p -s -n -u'),
  'dotenv dotenv-cli env-cmd': wraps('-e -f -v -c'),
  'dotenvx doppler op aws-vault infisical mise leasegate': afterDashes,
  direnv: (call) => (call.args[0] === 'exec' ? start(call, call.args.slice(2)) : undefined),
  flock: (call) => (call.args.includes('-c') ? commandOption(call) : wraps('-w -E --timeout', 1)(call)),
  'script nix-shell sg': commandOption,
  watch: (call) => followChild(call, options(call.args, '-n --interval', true).operands.join(' ')),
  concurrently: runsEach('-n -c -p --names --prefix --prefix-colors'),
  hyperfine: runsEach('-w -r -m -M --warmup --runs --export-json --export-markdown'),
  'tmux screen': (call) => {
    const { operands } = options(call.args, '-s -t -n -c -S -L -x -y')
    if (call.name === 'screen') return start(call, options(call.args, '-S', true).operands)
    const [verb = '', ...rest] = operands
    if (!/^(new|split|send|run|respawn)/.test(verb)) return undefined
    return followChild(call, rest.filter((key) => !/^(Enter|C-\w)$/.test(key)).join(' '))
  },
}
