import type { HookCallback, HookCallbackMatcher, HookEvent, HookJSONOutput } from '@anthropic-ai/claude-agent-sdk'
import { ApprovalPendingError } from '../errors.ts'
import type { Guard } from '../guard.ts'
import type { Lease } from '../lease.ts'
import type { Outcome } from '../types.ts'
import { warn } from '../warn.ts'
import { argsOf, type Guarding, isShellLike, keyOf, optionsOf, runTool, type ToolOptions } from './tool-call.ts'

export { guardTool } from './mcp.ts'
export { type Guarding, type ToolOptions, toolContext } from './tool-call.ts'

const MAX_WAIT_MS = 3_600_000
/** The host's time-out must never pass first, since the hook would then have said nothing. */
const HOOK_TIMEOUT_SECONDS = MAX_WAIT_MS / 1000 + 600
/** Nothing renews the lease, so if the host dies it lapses. This covers the longest that Bash may run. */
const LEASE_SECONDS = 900

/**
 * The `hooks` option of the Claude Agent SDK. `operations` maps a tool's name, or `*`, to an operation, or to `false`
 * for no guard; other tools are denied, and `*` never covers a shell.
 * A lease never grants a permission: the host's own rules still apply.
 *
 * An ask holds the hook. It never answers `defer`, which the host can ignore and run the tool.
 */
export function guardHooks(
  guard: Guard,
  operations: Record<string, Guarding | false>,
): Partial<Record<HookEvent, HookCallbackMatcher[]>> {
  const table = new Map(Object.entries(operations))
  const held = new Map<string, { lease: Lease; options: ToolOptions }>()

  const before: HookCallback = async (input, _, { signal }) => {
    if (input.hook_event_name !== 'PreToolUse') return {}
    const guarding = table.get(input.tool_name) ?? (isShellLike(input.tool_name) ? undefined : table.get('*'))
    if (guarding === false) return {}
    if (!guarding) return deny(`The tool ${input.tool_name} is not available here. Do not retry.`)
    const options = optionsOf(guarding)
    const call = { args: input.tool_input, id: input.tool_use_id, signal }
    try {
      if (guard.mode === 'observe') return await runTool(guard, options, call, () => ({}))
      const args = argsOf(call)
      const lease = await guard.lease(options.operation, args, {
        ...options,
        resource: typeof options.resource === 'function' ? options.resource(args) : options.resource,
        resourceVersion: options.resourceVersion?.(args),
        idempotencyKey: keyOf(options, call),
        leaseSeconds: options.leaseSeconds ?? LEASE_SECONDS,
        waitMs: Math.min(options.waitMs ?? MAX_WAIT_MS, MAX_WAIT_MS),
        signal,
      })
      held.set(input.tool_use_id, { lease, options })
      return {}
    } catch (error) {
      const then = error instanceof ApprovalPendingError ? ' Once they have, repeat this call unchanged.' : ''
      return deny((error as Error).message + then)
    }
  }

  async function settle(id: string, outcomeOf: (lease: Lease, options: ToolOptions) => Outcome): Promise<void> {
    const call = held.get(id)
    if (!call) return
    held.delete(id)
    await call.lease
      .settle(outcomeOf(call.lease, call.options))
      .catch((error) => warn(`The outcome of action ${call.lease.actionId} could not be reported`, error))
  }

  const after: HookCallback = async (input) => {
    if (input.hook_event_name === 'PostToolUse') await settle(input.tool_use_id, () => 'succeeded')
    if (input.hook_event_name === 'PostToolUseFailure') {
      await settle(input.tool_use_id, (lease, { failedWhen }) =>
        lease.effect === 'read' || failedWhen?.(new Error(input.error)) ? 'failed' : 'unknown',
      )
    }
    // A call that ends with neither of those was stopped by the host's own permissions, before it ran.
    if (input.hook_event_name === 'PostToolBatch') {
      await Promise.all(input.tool_calls.map((call) => settle(call.tool_use_id, () => 'failed')))
    }
    return {}
  }

  return {
    PreToolUse: [{ hooks: [before], timeout: HOOK_TIMEOUT_SECONDS, onFailure: 'block' }],
    PostToolUse: [{ hooks: [after] }],
    PostToolUseFailure: [{ hooks: [after] }],
    PostToolBatch: [{ hooks: [after] }],
  }
}

function deny(permissionDecisionReason: string): HookJSONOutput {
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason } }
}
