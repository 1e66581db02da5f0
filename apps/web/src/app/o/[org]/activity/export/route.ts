import { exportActions } from '@leasegate/activity'
import { ActionExportQuery } from '@leasegate/contract/activity'
import { download } from '@/server/handlers.ts'

export const GET = download('read', (ctx, request) =>
  exportActions(ctx.db, ctx.org.id, ActionExportQuery.parse(Object.fromEntries(new URL(request.url).searchParams))),
)
