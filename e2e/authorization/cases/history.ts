import { type Cases, seed } from '../cases.ts'

const auditor = 'An auditor signs the log as it stands'
const origin = (tenant) => `https://${tenant.marker}.example`

export const cases: Cases = {
  seeds: {
    async probedActionId(tenant) {
      const actionId = await tenant.get('unknownActionId')
      await tenant.db.probe.create({ data: { orgId: tenant.id, actionId, tries: 1, nextAt: new Date() } })
      return actionId
    },
    async probeOrigin(tenant) {
      await tenant.api.probes.setCredential.mutate({ origin: origin(tenant), header: 'X-Key', value: tenant.marker })
      return origin(tenant)
    },
  },
  inputs: {
    'history.event': { seq: 1 },
    'history.erase': { seq: 1 },
    'history.setPolicySigner': { signer: 'A'.repeat(43), trusted: false },
    'GET /o/:org/audit/receipts/:id': { id: seed('actionId') },
    'GET /o/:org/audit/checkpoints/:seq': { seq: async ({ api }) => (await api.history.signCheckpoint.mutate()).seq },
    'probes.hurry': { actionId: seed('probedActionId') },
    'probes.setCredential': { origin, header: 'X-Key', value: 'key' },
    'probes.removeCredential': { origin: seed('probeOrigin') },
  },
  readersMay: { 'POST /v1/audit/checkpoints': auditor, 'history.signCheckpoint': auditor },
}
