import { handleTrpc } from '@/server/handlers.ts'
import { appRouter } from '@/server/root.ts'
import { services } from '@/server/services.ts'

const handler = (request: Request): Promise<Response> => handleTrpc(appRouter, services(), request)

export { handler as GET, handler as POST }
