import type { Cases } from '../cases.ts'

export const cases: Cases = {
  readersMay: { 'POST /v1/audit/checkpoints': 'An auditor signs the log as it stands' },
}
