import { compile } from './compile.ts'
import { lint } from './lint.ts'
import { runTests, type TestResult } from './tests.ts'
import type { Diagnostic, Policy } from './types.ts'

export type CheckResult = { readonly warnings: Diagnostic[]; readonly tests: TestResult[] } & (
  | { readonly ok: true; readonly policy: Policy }
  | { readonly ok: false; readonly errors: Diagnostic[] }
)

/** What a policy must pass to be activated. `nowMs` is the time of tests that give none. */
export function checkPolicy(yaml: string, nowMs: number = Date.now()): CheckResult {
  const compilation = compile(yaml)
  if (!compilation.ok) return { ...compilation, warnings: [], tests: [] }
  const tests =
    compilation.report.attempt(() => {
      lint(compilation)
      return runTests(compilation, nowMs)
    }) ?? []
  const { errors, warnings } = compilation.report
  return errors.length > 0
    ? { ok: false, errors, warnings, tests }
    : { ok: true, policy: compilation.policy, warnings, tests }
}
