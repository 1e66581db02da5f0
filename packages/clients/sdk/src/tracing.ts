import { ApprovalPendingError, DeniedError, LeasegateError } from './errors.ts'

interface Span {
  setAttributes(attributes: Record<string, string | undefined>): void
  setStatus(status: { code: number }): void
  end(): void
}

interface TracerProvider {
  getTracer(name: string): { startActiveSpan<Result>(name: string, fn: (span: Span) => Result): Result }
}

/** Where `@opentelemetry/api` 1.x keeps the host's provider. Reading it there needs no import of that package. */
const API = Symbol.for('opentelemetry.js.api.1')
const STATUS_ERROR = 2

/** Runs one call in a span, when the host traces. Arguments, results and error messages are never recorded. */
export function traced<Result>(
  operation: string,
  call: (leased: (actionId: string) => void) => Promise<Result>,
): Promise<Result> {
  const provider = (globalThis as { [API]?: { trace?: TracerProvider } })[API]?.trace
  if (!provider) return call(() => {})

  return provider.getTracer('@leasegate/sdk').startActiveSpan(`execute_tool ${operation}`, async (span) => {
    const decided = (decision: string, actionId?: string): void =>
      span.setAttributes({ 'leasegate.decision': decision, 'leasegate.action.id': actionId })
    span.setAttributes({ 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': operation })
    try {
      return await call((actionId) => decided('allow', actionId))
    } catch (error) {
      if (error instanceof DeniedError) decided('deny', error.actionId)
      if (error instanceof ApprovalPendingError) decided('ask', error.actionId)
      else {
        span.setAttributes({ 'error.type': error instanceof LeasegateError ? error.code : '_OTHER' })
        span.setStatus({ code: STATUS_ERROR })
      }
      throw error
    } finally {
      span.end()
    }
  })
}
