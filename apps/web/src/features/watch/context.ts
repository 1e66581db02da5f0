import type { Watch } from '@leasegate/watch'
import type { OrgContext } from '../../server/context.ts'

export const watchOf = ({ org, db, transaction, ledger, keyring }: OrgContext): Watch => ({
  ...{ orgId: org.id, db, transaction, ledger, keyring },
  now: () => new Date(),
})
