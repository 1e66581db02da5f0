import { isSecret } from '../access.ts'
import { report, TooComplex } from '../inspection.ts'
import { enter } from '../shell/scope.ts'
import type { Call } from './call.ts'

/** Starts another program on behalf of a wrapper. */
export function start(call: Call, [name, ...args]: readonly string[], changes: Partial<Call> = {}): string {
  if (name === undefined) return ''
  if (call.depth > 60) throw new TooComplex()
  const scope = changes.scope ?? call.scope
  const moved = changes.cwd === undefined ? scope : enter(scope, changes.cwd)
  return call.run({ ...call, ...changes, scope: moved, name, args, depth: call.depth + 1 })
}

/** A program that nothing is known of. Naming a secret file after an option, as in `--env-file .env`, is how they load it. */
export function unknownProgram(call: Call): void {
  const isBare = (arg: string, index: number): boolean =>
    !/^-|\s|:\/\//.test(arg) && !call.args[index - 1]?.startsWith('-') && /[./_]/.test(arg)
  if (call.args.some((arg, index) => isBare(arg, index) && isSecret(call, arg))) report(call, 'secrets.use')
}
