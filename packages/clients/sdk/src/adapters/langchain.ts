import type { StructuredToolInterface, ToolRunnableConfig } from '@langchain/core/tools'
import { interrupt, isGraphInterrupt } from '@langchain/langgraph'
import { ApprovalPendingError } from '../errors.ts'
import type { Guard } from '../guard.ts'
import { type Guarding, optionsOf, runTool, type ToolOptions } from './tool-call.ts'

export { type Guarding, type ToolOptions, ToolResultError, toolContext } from './tool-call.ts'

/** The method that every kind of LangChain tool implements. It gets the parsed input, and its errors are not yet text. */
type Call = (args: unknown, runManager: unknown, config?: ToolRunnableConfig) => Promise<unknown>

/**
 * A guarded copy of a LangChain tool. In a graph with a checkpointer, an ask interrupts the run with
 * `{ leasegate: { actionId, operation, url, expiresAt } }`; resume it with any value. Elsewhere the call waits.
 */
export function guardTool<Tool extends StructuredToolInterface, Args = Record<string, unknown>>(
  guard: Guard,
  guarding: Guarding<Args>,
  tool: Tool,
): Tool {
  const options = optionsOf(guarding, tool.name)
  const _call: Call = async (args, runManager, config) => {
    const run = (settings: ToolOptions): Promise<unknown> =>
      runTool(guard, settings, { args, id: config?.toolCall?.id, signal: config?.signal }, (leased, { signal }) =>
        (tool as unknown as { _call: Call })._call(leased, runManager, { ...config, signal }),
      )
    if (options.approvals === 'wait') return run(options)
    try {
      return await run({ ...options, waitMs: 0 })
    } catch (error) {
      if (!(error instanceof ApprovalPendingError)) throw error
      pauseGraph({ ...error.approval, actionId: error.actionId, operation: options.operation })
      return run({ ...options, onApproval: () => {} })
    }
  }
  return Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, { _call })
}

/** Returns when the graph has been resumed already, or when there is no graph that could be. */
function pauseGraph(leasegate: object): void {
  try {
    interrupt({ leasegate })
  } catch (error) {
    if (isGraphInterrupt(error)) throw error
  }
}
