/** For faults that must not change the result of a call. Listen with `process.on('warning')`. */
export function warn(what: string, error: unknown): void {
  process.emitWarning(`${what}: ${error instanceof Error ? error.message : String(error)}`, 'LeasegateWarning')
}
