import { z } from 'zod'
import { type Route, route } from '../route.ts'

export const toolRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/v1/mcp',
    tag: 'Memory',
    summary: 'Use memory and the map as MCP tools',
    description: 'Streamable HTTP. A task token or agent key gets the memory tools, and an admin key those of the map.',
    access: { anyOf: ['act', 'read'] },
    body: z.unknown(),
    // Loaded by the first call, since most gates never need the MCP library.
    handle: async ({ body }, context) => (await import('../tools.ts')).serveTools(context, body),
  }),
]
