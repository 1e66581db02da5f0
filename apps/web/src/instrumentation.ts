/** Next calls this as the server starts, so metrics are there before the first visit. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === 'nodejs') (await import('./server/telemetry.ts')).telemetry()
}
