import { Id, KeyInput, Reason, RotateInput } from '@leasegate/contract'
import { createKey, listKeys, revokeKey, rotateKey } from '@leasegate/ledger'
import { router } from '../../server/trpc.ts'
import { command } from '../controls/command.ts'

/** For an admin key the ledger asks for `administer` as well. */
export const keysRouter = router({
  list: command('read').query(({ ctx }) => ctx.run(listKeys)),

  create: command('agents')
    .input(KeyInput)
    .mutation(({ ctx, input }) => ctx.run((world, caller) => createKey(world, caller, input))),

  rotate: command('agents')
    .input(RotateInput.extend({ id: Id }))
    .mutation(({ ctx, input }) => ctx.run((world, caller) => rotateKey(world, caller, input.id, input))),

  revoke: command('revoke')
    .input(Reason.extend({ id: Id }))
    .mutation(({ ctx, input }) => ctx.run((world, caller) => revokeKey(world, caller, input.id, input.reason))),
})
