import { type Cases, seed } from '../cases.ts'

const named = { name: seed('agent') }

export const cases: Cases = {
  inputs: {
    'actions.get': { id: seed('actionId') },
    'actions.reconcile': { id: seed('unknownActionId') },
    'agents.*': named,
    'agents.create': { name: 'another' },
    'approvals.*': { id: seed('actionId') },
    'keys.*': { id: seed('keyId') },
    'tasks.*': { id: seed('taskId') },
  },
  before: {
    'approvals.withdraw': async (tenant) =>
      tenant.api.approvals.approve.mutate({ id: await tenant.get('actionId'), digest: await tenant.get('digest') }),
    'start.activateStarter': ({ db }) =>
      Promise.all([db.orgState.updateMany({ data: { policyVersion: 0 } }), db.policyVersion.deleteMany()]),
  },
}
