import { Problem } from '@leasegate/contract'
import { ChangesQuery, ExplainInput, HoldersQuery, ReachQuery } from '@leasegate/contract/map'
import { MemoryKey, MemoryWrite } from '@leasegate/contract/memory'
import { can } from '@leasegate/ledger'
import { explain, listChanges, listGaps, listHolders, listReach } from '@leasegate/map'
import { readMemory, writeMemory } from '@leasegate/memory'
import { type CallToolResult, createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Context } from './route.ts'
import { orgOf } from './routes/map.ts'
import { memoryOf } from './routes/memory.ts'

/** Leasegate's own MCP tools: memory for a credential that acts, the map for one that reads. */
function createServer(context: Context): McpServer {
  const server = new McpServer({ name: 'leasegate', version: '1' }, { capabilities: { tools: { listChanged: false } } })

  function tool<Schema extends z.ZodObject>(
    name: string,
    description: string,
    schema: Schema,
    run: (input: z.output<Schema>) => Promise<object>,
  ): void {
    const config = {
      description,
      inputSchema: schema as z.ZodObject,
      annotations: { readOnlyHint: name !== 'memory_write' },
    }
    server.registerTool(name, config, async (input): Promise<CallToolResult> => {
      const result = await run(input as z.output<Schema>).catch((error) => {
        if (error instanceof Problem) return error
        context.request.log.error(error)
        return new Problem('INTERNAL', 'Leasegate failed.')
      })
      const isRefused = name.startsWith('memory') && !('value' in result)
      return {
        content: [{ type: 'text', text: JSON.stringify(result) }],
        isError: result instanceof Problem || isRefused,
      }
    })
  }

  if (can(context.caller, 'act')) {
    const memory = memoryOf(context, 'act')
    const again = 'If a person must approve, make the same call again once they have.'
    tool('memory_read', `Read an entry's value and version. ${again}`, z.object({ key: MemoryKey }), ({ key }) =>
      readMemory(memory, key),
    )
    const write = MemoryWrite.omit({ attempt: true }).extend({ key: MemoryKey })
    tool('memory_write', `Write a new version of an entry. ${again}`, write, ({ key, ...input }) =>
      writeMemory(memory, key, input),
    )
  }
  if (can(context.caller, 'read')) {
    const org = orgOf(context)
    tool('map_reach', 'List what an agent can reach, or who can reach a resource.', ReachQuery, (query) =>
      listReach(org, query),
    )
    tool('map_holders', 'List the live tasks that hold a grant.', HoldersQuery, (query) => listHolders(org, query))
    tool(
      'map_explain',
      'Say why a task would be allowed or refused.',
      ExplainInput.extend({ args: z.record(z.string(), z.unknown()).optional() }),
      (input) => explain(org, input),
    )
    tool('map_changes', 'List changes of authority since a time.', ChangesQuery, (query) => listChanges(org, query))
    tool('map_gaps', 'List risky grants, unowned agents, stale keys and other gaps.', z.object({}), () => listGaps(org))
  }
  return server
}

/** Answers one MCP request. There are no sessions, so any gate can answer the next. */
export async function serveTools(context: Context, parsedBody: unknown): Promise<string> {
  const headers = Object.entries(context.request.headers).filter(([name]) =>
    /^(?:accept|content-type|mcp-.*)$/.test(name),
  )
  const request = new Request('http://localhost/', {
    method: 'POST',
    headers: headers as [string, string][],
    signal: context.signal,
  })
  const handler = createMcpHandler(() => createServer(context), { maxSubscriptions: 0 })
  try {
    const response = await handler.fetch(request, { parsedBody })
    context.reply.code(response.status).type(response.headers.get('content-type') ?? 'text/plain')
    return await response.text()
  } finally {
    await handler.close()
  }
}
