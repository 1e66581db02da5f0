import type { Permission } from '@leasegate/contract'
import type { Answered, CallerCommand } from '@leasegate/ledger'
import { procedure } from '../../server/trpc.ts'

/** A procedure whose `ctx.run` runs a ledger command as the member, with the permission checked again in that step. */
export const command = (permission: Permission) =>
  procedure(permission).use(({ ctx, next }) => {
    const run = <Result>(work: CallerCommand<Result>): Answered<Result> =>
      ctx.ledger.asPerson(ctx.org.id, ctx.member.userId, permission, work)
    return next({ ctx: { run } })
  })
