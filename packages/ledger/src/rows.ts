import { iso, type Kind, type Records } from '@leasegate/authority'

/** The table of each kind of record that the ledger writes. Its columns are the record's fields in snake case. */
export const tables = {
  org: 'org_states',
  signingKey: 'signing_keys',
  policy: 'policy_versions',
  registration: 'registrations',
  agent: 'agents',
  key: 'keys',
  family: 'families',
  task: 'tasks',
  action: 'actions',
  held: 'held_effects',
  approval: 'approvals',
  idempotency: 'idempotency_keys',
  counter: 'counters',
} as const satisfies Partial<Record<Kind, string>>

export type Row = Record<string, unknown>

function remembered(convert: (name: string) => string): (name: string) => string {
  const known = new Map<string, string>()
  return (name) => known.get(name) ?? (known.set(name, convert(name)).get(name) as string)
}

const columnOf = remembered((field) => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`))
const fieldOf = remembered((column) => column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()))

export function toRow(org: string, record: Records[Kind]): Row {
  const row: Row = { org_id: org }
  for (const field in record) {
    const value = record[field as keyof typeof record] as unknown
    if (value !== undefined)
      row[columnOf(field)] = typeof value === 'number' && field.endsWith('At') ? iso(value) : value
  }
  return row
}

export function fromRow({ org_id: _, ...row }: Row): Records[Kind] {
  const record: Row = {}
  for (const [column, value] of Object.entries(row)) {
    record[fieldOf(column)] = value === null ? undefined : column.endsWith('_at') ? Date.parse(String(value)) : value
  }
  return record as unknown as Records[Kind]
}
