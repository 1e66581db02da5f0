import { accountRouter } from '../features/account/router.ts'
import { authRouter } from '../features/auth/router.ts'
import { groupsRouter, membersRouter } from '../features/members/router.ts'
import { organizationRouter } from '../features/organization/router.ts'
import { router } from './trpc.ts'

export const appRouter = router({
  account: accountRouter,
  auth: authRouter,
  groups: groupsRouter,
  members: membersRouter,
  organization: organizationRouter,
})

export type AppRouter = typeof appRouter
