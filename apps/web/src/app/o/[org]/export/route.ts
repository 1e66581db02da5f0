import { exportValue } from '@leasegate/memory'
import { download } from '@/server/handlers.ts'

export const GET = download('own', async (ctx) => ({
  filename: `leasegate-${ctx.org.slug}.jsonl`,
  contentType: 'application/jsonl',
  chunks: await ctx.team.exportOrg({ memory_versions: exportValue }),
}))
