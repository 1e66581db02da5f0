import { activatePolicy } from '@leasegate/ledger'
import { router } from '../../server/trpc.ts'
import { command } from '../controls/command.ts'
import { starterPolicy } from './starter-policy.ts'

export const startRouter = router({
  /** The base version of 0 makes it a conflict, rather than an overwrite, if a policy has arrived meanwhile. */
  activateStarter: command('policy').mutation(({ ctx }) =>
    ctx.run(activatePolicy({ source: starterPolicy, baseVersion: 0, note: 'Starter policy' })),
  ),
})
