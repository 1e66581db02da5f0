import { readFile } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import type { Diagnostic } from '@leasegate/policy'
import { ApiError, CommandError } from './client.ts'

/** `command.argument(...policyArgument)` */
export const policyArgument = ['[file]', 'the policy, or - for standard input', 'policy.yaml'] as const

/** The file's exact text, byte-order mark included, since a signature covers its bytes. */
export async function readPolicy(file: string): Promise<string> {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((error: NodeJS.ErrnoException) => {
    throw new CommandError(`Cannot read ${file} (${error.code === 'ENOENT' ? 'there is no such file' : error.code}).`)
  })
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    throw new CommandError(`${file} is not UTF-8 text. Save it as UTF-8.`)
  }
}

/** One line each, in the form that editors and CI turn into links. */
export const diagnosticLines = (file: string, diagnostics: readonly Diagnostic[]): string[] =>
  diagnostics.map(({ line, column, severity, message }) => `${file}:${line}:${column}: ${severity}: ${message}`)

/** The server's findings, if that is why it refused a policy. Any other error is thrown again. */
export function refusalOf(error: unknown): { readonly errors: Diagnostic[] } {
  if (error instanceof ApiError && Array.isArray(error.problem.errors) && error.problem.code === 'POLICY_INVALID') {
    return { errors: error.problem.errors }
  }
  throw error
}

export const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`
