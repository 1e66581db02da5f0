import {
  type FunctionTool,
  type ToolExecuteArgument,
  type ToolInputParameters,
  type ToolOptions,
  tool,
} from '@openai/agents'
import { HandlerError, LeasegateError } from '../errors.ts'
import type { Guard } from '../guard.ts'
import { approvalFor, type Guarding, optionsOf, runTool } from './tool-call.ts'

export { type Guarding, type ToolOptions, ToolResultError, toolContext } from './tool-call.ts'

/**
 * Use in place of `tool()` from `@openai/agents`. It takes the definition and not a finished tool, because a
 * finished tool turns its errors into text, and a failure would be settled as a success.
 */
export function guardTool<Parameters extends ToolInputParameters, Context = unknown>(
  guard: Guard,
  guarding: Guarding<ToolExecuteArgument<Parameters>>,
  definition: ToolOptions<Parameters, Context>,
): FunctionTool<Context, Parameters, string> {
  const options = optionsOf(guarding, definition.name)
  const own = definition as ToolOptions<undefined, Context>
  const guarded: typeof own = {
    ...own,
    name: own.name ?? own.execute.name,
    errorFunction:
      own.errorFunction === undefined && !own.outputSchema ? (_, error) => explain(error) : own.errorFunction,
    async needsApproval(context, args, id) {
      if (await approvalFor(guard, options, { args, id })) return true
      return typeof own.needsApproval === 'function' ? own.needsApproval(context, args, id) : !!own.needsApproval
    },
    execute: (args, context, details) =>
      runTool(guard, options, { args, id: details?.toolCall?.callId, signal: details?.signal }, (leased, { signal }) =>
        own.execute(leased as never, context, { ...details, signal }),
      ),
  }
  return tool(guarded) as unknown as FunctionTool<Context, Parameters, string>
}

/** The framework hides a tool's error from the model, and so does this. But it says "try again" only when that is safe. */
function explain(error: unknown): string {
  if (error instanceof HandlerError) return `The tool failed. ${error.advice}`
  return error instanceof LeasegateError ? error.message : 'The tool did not run. Check its input.'
}
