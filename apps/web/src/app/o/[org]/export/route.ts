import { exportOrg } from '@leasegate/identity'
import { exportValue } from '@leasegate/memory'
import { download } from '@/server/handlers.ts'
import { identity } from '@/server/services.ts'

export const GET = download('own', async (ctx) => ({
  filename: `leasegate-${ctx.org.slug}.jsonl`,
  contentType: 'application/jsonl',
  chunks: await exportOrg(identity(), ctx, { memory_versions: exportValue }),
}))
