import { type Cases, seed } from '../cases.ts'

export const cases: Cases = {
  seeds: {
    async restoreReviewId({ db, id: orgId }) {
      await db.restoreHold.deleteMany()
      return (await db.restoreHold.create({ data: { orgId, kind: 'review', id: crypto.randomUUID() } })).id
    },
  },
  inputs: { 'restore.finish': { id: seed('restoreReviewId'), members: [], keys: [], channels: [] } },
}
