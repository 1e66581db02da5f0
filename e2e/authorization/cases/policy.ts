import { type Cases, seed } from '../cases.ts'
import { POLICY } from './ledger.ts'

export const cases: Cases = {
  seeds: {
    replayId: async (tenant) =>
      (await tenant.rest('adminCredential', 'POST', '/v1/policy/replays', { source: POLICY })).id,
  },
  inputs: {
    'POST /v1/policy/replays': { source: POLICY },
    'GET /v1/policy/replays/:id': { id: seed('replayId') },
  },
  readersMay: { 'POST /v1/policy/replays': 'A replay reads history and changes no decision' },
}
