'use client'

import { KeyKind } from '@leasegate/contract'
import { FilterBar, PageHeader, SearchFilter, SelectFilter, useUrlFilters } from '@/ui'
import { NewKeyButton } from './new-key.tsx'
import { KeysTable } from './table.tsx'

export function KeysPage() {
  return (
    <>
      <PageHeader
        title="Keys"
        description="A key is shown once and stored as a hash. No key can approve."
        actions={<NewKeyButton />}
      />
      <FilterBar>
        <SearchFilter placeholder="Search keys" />
        <SelectFilter name="kind" label="Kind" options={KeyKind.options} />
      </FilterBar>
      <KeysTable {...useUrlFilters('q', 'kind')} />
    </>
  )
}
