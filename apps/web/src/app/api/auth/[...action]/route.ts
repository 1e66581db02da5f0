import { handleAuth } from '@/server/auth/handler.ts'
import { identity } from '@/server/services.ts'

const handler = (request: Request): Promise<Response> => handleAuth(identity(), request)

export { handler as GET, handler as POST }
