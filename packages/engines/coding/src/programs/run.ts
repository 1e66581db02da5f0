import { isSecret } from '../access.ts'
import { hasGlob } from '../glob.ts'
import { report, reportOwn, TooComplex } from '../inspection.ts'
import { basename } from '../paths.ts'
import { enter } from '../shell/scope.ts'
import { asList, DOWNLOAD, display, isUnknown, NAME, UNKNOWN, words } from '../text.ts'
import type { Call, Program } from './call.ts'
import { consultCatalogue } from './catalogue.ts'
import { databasePrograms } from './databases.ts'
import { filePrograms } from './files.ts'
import { findPrograms } from './find.ts'
import { forgePrograms } from './forges.ts'
import { gitPrograms } from './git.ts'
import { interpreterPrograms } from './interpreters.ts'
import { networkPrograms } from './network.ts'
import { matchesCommand } from './pattern.ts'
import { printerPrograms } from './printers.ts'
import { readerPrograms } from './readers.ts'
import { remotePrograms } from './remote.ts'
import { runnerPrograms } from './runners.ts'
import { followExecutable, shellPrograms } from './shells.ts'
import { wrapperPrograms } from './wrappers.ts'

let table: Map<string, Program> | undefined

/** Built on first use: programs start programs, so these modules refer back to this one. */
function programs(): Map<string, Program> {
  table ??= new Map(
    [
      ...[printerPrograms, readerPrograms, filePrograms, findPrograms, wrapperPrograms, shellPrograms, runnerPrograms],
      ...[remotePrograms, interpreterPrograms, gitPrograms, forgePrograms, networkPrograms, databasePrograms],
    ].flatMap((group) =>
      Object.entries(group).flatMap(([names, program]) => words(names).map((name) => [name, program] as const)),
    ),
  )
  return table
}

/** `/usr/bin/Python3.12`, `git.exe` and `mkfs.ext4` are `python`, `git` and `mkfs`. */
const programName = (written: string): string =>
  basename(written)
    .toLowerCase()
    .replace(/\.(exe|cmd|cjs)$/, '')
    .replace(/^(python|pip|ruby|perl|php)[\d.]+$/, '$1')
    .replace(/^(mkfs|newfs)[._].*/, '$1')

/** A program that nothing is known of. Naming a secret file after an option, as in `--env-file .env`, is how they load it. */
export function unknownProgram(call: Call): void {
  const isBare = (arg: string, index: number): boolean =>
    !/^-|\s|:\/\//.test(arg) && !call.args[index - 1]?.startsWith('-') && /[./_]/.test(arg)
  if (call.args.some((arg, index) => isBare(arg, index) && isSecret(call, arg))) report(call, 'secrets.use')
}

export function runProgram(written: Call): string {
  const { inspection } = written
  const call = { ...written, name: programName(written.name) }
  inspection.spend(8 + call.args.length / 2)
  if (isUnknown(call.name) || call.name.includes(NAME) || (hasGlob(call.name) && call.name !== '[')) {
    report(call, call.name.includes(DOWNLOAD) ? 'download.run' : 'shell.unresolved')
    return UNKNOWN
  }
  if (!call.onDisk) inspection.programs.add(display(call.name))
  for (const rule of inspection.ownRules)
    if (asList(rule.command).some((pattern) => matchesCommand(pattern, call))) reportOwn(call, rule.id)

  const catalogued = consultCatalogue(call)
  const program = programs().get(call.name)
  const isScript = written.name.includes('/') && (!program || inspection.written.size > 0)
  const followed = isScript ? followExecutable({ ...call, name: written.name }) : undefined
  const output = program ? program(call) : unknownProgram(call)
  return catalogued ?? followed ?? output ?? UNKNOWN + (call.stdin.includes(DOWNLOAD) ? DOWNLOAD : '')
}

/** Starts another program on behalf of a wrapper. */
export function start(call: Call, [name, ...args]: readonly string[], changes: Partial<Call> = {}): string {
  if (name === undefined) return ''
  if (call.depth > 60) throw new TooComplex()
  const scope = changes.scope ?? call.scope
  const moved = changes.cwd === undefined ? scope : enter(scope, changes.cwd)
  return runProgram({ ...call, ...changes, scope: moved, name, args, depth: call.depth + 1 })
}
