import type { Permission } from '@leasegate/contract'
import { requireStanding, type Standing } from '@leasegate/identity'
import { initTRPC } from '@trpc/server'
import { wire } from '../trpc/wire.ts'
import { enterOrg, type Visit } from './context.ts'
import { asProblem, FAULT, toTrpcError } from './errors.ts'
import { guardedStream } from './guarded-stream.ts'

/** Who may call a procedure. The authorization test reads it. */
type Guard = { permission: Permission } | { standing: Standing } | { anyone: true }

/** Under a symbol that is not exported, so that no procedure can reach past the checks below. */
const VISIT = Symbol('visit')

export type Context = { [VISIT]: Visit }

export const createContext = (visit: Visit): Context => ({ [VISIT]: visit })

const t = initTRPC
  .context<Context>()
  .meta<Guard>()
  .create({
    transformer: wire,
    isDev: false,
    sse: { ping: { enabled: true, intervalMs: 15_000 }, client: { reconnectAfterInactivityMs: 40_000 } },
    errorFormatter({ shape, error }) {
      const problem = asProblem(error.cause)
      const isFault = !problem && error.code === 'INTERNAL_SERVER_ERROR'
      const data = { ...shape.data, problem: problem?.toJSON(), accessEnded: problem?.extensions.accessEnded === true }
      return { ...shape, message: isFault ? FAULT : shape.message, data }
    },
  })

export const { router } = t

const base = t.procedure.use(async ({ next }) => {
  const result = await next()
  if (!result.ok) throw toTrpcError(result.error)
  return result
})

/** A procedure inside the organization that the URL names, for members whose role has `permission`. */
export const procedure = (permission: Permission) =>
  base.meta({ permission }).use(async ({ ctx, type, next }) => {
    const visit = ctx[VISIT]
    const context = await enterOrg(visit, permission)
    const result = await next({ ctx: context })
    if (!result.ok || type !== 'subscription') return result
    const source = result.data as AsyncIterable<unknown>
    return { ...result, data: guardedStream(source, visit, context.member.userId, permission) }
  })

/** A procedure on the signed-in person's own account, outside any organization. */
export const accountProcedure = (standing: Standing) =>
  base.meta({ standing }).use(async ({ ctx, next }) => {
    const { services, session } = ctx[VISIT]
    return next({ ctx: { identity: services.identity, session: requireStanding(await session(), standing) } })
  })

/** A step of signing in, which anyone may take. */
export const signInProcedure = base.meta({ anyone: true }).use(({ ctx, next }) => {
  const { services, client } = ctx[VISIT]
  return next({ ctx: { identity: services.identity, client } })
})
