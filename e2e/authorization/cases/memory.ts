import { type Cases, seed } from '../cases.ts'
import { POLICY } from './ledger.ts'

async function write(tenant, name) {
  await tenant.setPolicy(`${POLICY}  - { id: memory, operation: memory.*, decision: allow }\n`)
  const key = `${tenant.marker}-${name}`
  await tenant.rest('taskCredential', 'PUT', `/v1/memory/${key}`, { value: tenant.marker, expectedVersion: 0 })
  return key
}

const entry = { key: seed('memoryKey'), version: 1, expectedVersion: 1, fromVersion: 1, upTo: undefined }
const filter = { quarantine: undefined, cursor: undefined }

export const cases: Cases = {
  seeds: {
    memoryKey: (tenant) => write(tenant, 'entry'),
    async quarantineId(tenant) {
      return (await tenant.rest('adminCredential', 'POST', `/v1/memory/${await write(tenant, 'held')}/quarantine`, {}))
        .id
    },
  },
  inputs: {
    // Keys are names within an organization, so another's key is simply a new entry here.
    'GET /v1/memory/:key': { key: 'notes' },
    'PUT /v1/memory/:key': { key: () => crypto.randomUUID(), value: 1, expectedVersion: 0 },
    'POST /v1/memory/:key/quarantine': entry,
    'GET /v1/memory': filter,
  },
}
