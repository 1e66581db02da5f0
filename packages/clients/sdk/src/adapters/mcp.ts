import { ApprovalPendingError, LeasegateError } from '../errors.ts'
import type { Guard } from '../guard.ts'
import { type Guarding, optionsOf, runTool } from './tool-call.ts'

export { type Guarding, type ToolOptions, ToolResultError, toolContext } from './tool-call.ts'

/** Well inside the minute after which MCP clients give up on a call. */
const WAIT_MS = 25_000

interface Refusal {
  [key: string]: unknown
  isError: true
  content: { type: 'text'; text: string }[]
}

/**
 * Guards a tool callback of an MCP server, or of the Claude Agent SDK's `tool()`. A refusal becomes a tool error that
 * a model can act on. An ask holds the call for a while, then returns the link; the same call again rejoins it.
 */
export function guardTool<Args, Extra, Result extends object>(
  guard: Guard,
  guarding: Guarding<Args>,
  callback: (args: Args, extra: Extra) => Result | Promise<Result>,
): (args: Args, extra: Extra) => Promise<Result | Refusal> {
  const options = { waitMs: WAIT_MS, ...optionsOf(guarding) }

  return async (first, second) => {
    // A tool with no input schema is called with the context alone.
    const hasArgs = second !== undefined
    const extra = (hasArgs ? second : first) as { signal?: AbortSignal; mcpReq?: { signal?: AbortSignal } }
    // No id: a client retries under a new JSON-RPC id, and different clients use the same ones.
    const call = { args: hasArgs ? first : {}, signal: extra.mcpReq?.signal ?? extra.signal }
    try {
      return await runTool(guard, options, call, (args) => callback(hasArgs ? (args as Args) : first, second))
    } catch (error) {
      if (!(error instanceof LeasegateError)) throw error
      const then = error instanceof ApprovalPendingError ? ' Once they have, repeat this call unchanged.' : ''
      return { isError: true, content: [{ type: 'text', text: error.message + then }] }
    }
  }
}
