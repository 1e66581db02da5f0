import { Readable } from 'node:stream'
import { exportOpenVex } from '@leasegate/watch'
import { watchOf } from '@/features/watch/context.ts'
import { download } from '@/server/handlers.ts'

export const GET = download('read', async (ctx, _, { system = '' }) => ({
  filename: `${system}.openvex.json`,
  contentType: 'application/json',
  chunks: Readable.from([JSON.stringify(await exportOpenVex(watchOf(ctx), system), null, 2)]),
}))
