import type { InferToolInput, ToolApprovalStatus, ToolSet } from 'ai'
import type { Guard } from '../guard.ts'
import { approvalFor, type Guarding, optionsOf, runTool } from './tool-call.ts'

export { type Guarding, type ToolOptions, ToolResultError, toolContext } from './tool-call.ts'

type Predicate = (input: unknown, options: { toolCallId: string }) => Promise<ToolApprovalStatus>

/**
 * Guards tools of the Vercel AI SDK. Spread the result into `generateText`, `streamText` or `ToolLoopAgent`.
 * Every tool needs an operation, or `false` to leave it unguarded, so that a new tool cannot slip through.
 */
export function guardTools<Tools extends ToolSet>(
  guard: Guard,
  tools: Tools,
  operations: { [Name in keyof Tools]: Guarding<InferToolInput<Tools[Name]>> | false },
): { tools: Tools; toolApproval: { [Name in keyof Tools]?: Predicate } } {
  const guarded: ToolSet = { ...tools }
  const toolApproval: Record<string, Predicate> = {}

  for (const [name, tool] of Object.entries(tools)) {
    const guarding = operations[name]
    if (guarding === false) continue
    if (!guarding) throw new TypeError(`The tool ${name} needs an operation, or \`false\` to leave it unguarded.`)
    const { execute } = tool
    if (!execute) throw new TypeError(`The tool ${name} has no \`execute\`, so it runs where this guard cannot reach.`)
    const options = optionsOf(guarding, name)

    guarded[name] = {
      ...tool,
      execute: (args: unknown, call: Parameters<typeof execute>[1]) =>
        runTool(guard, options, { args, id: call.toolCallId, signal: call.abortSignal }, (leased, { signal }) =>
          execute.call(tool, leased as never, { ...call, abortSignal: signal } as never),
        ),
    } as ToolSet[string]

    // An entry in `toolApproval` would switch off the tool's own `needsApproval`. Such a tool waits in `execute`.
    if (tool.needsApproval) continue
    toolApproval[name] = async (args, { toolCallId }) => {
      const approval = await approvalFor(guard, options, { args, id: toolCallId })
      return approval && { type: 'user-approval', reason: `Needs approval at ${approval.url}` }
    }
  }
  return { tools: guarded as Tools, toolApproval: toolApproval as { [Name in keyof Tools]?: Predicate } }
}
