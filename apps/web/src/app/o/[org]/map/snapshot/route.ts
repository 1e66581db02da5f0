import { exportSnapshot } from '@leasegate/map'
import { download } from '@/server/handlers.ts'

export const GET = download('read', (ctx) => ({
  filename: `${ctx.org.slug}-map.json`,
  contentType: 'application/json',
  chunks: exportSnapshot(ctx),
}))
