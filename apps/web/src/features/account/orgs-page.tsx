'use client'

import { slugFrom } from '@leasegate/identity/rules'
import { useMutation, useQuery } from '@tanstack/react-query'
import { Building2, Plus } from 'lucide-react'
import { useState } from 'react'
import { roleName } from '@/features/members/roles.tsx'
import { type Outputs, useTRPC } from '@/trpc/client.tsx'
import {
  Avatar,
  Button,
  type Column,
  ConfirmDialog,
  DataTable,
  EmptyState,
  Field,
  Input,
  Loaded,
  PageHeader,
} from '@/ui'
import { SignInAgain } from './frame.tsx'

const columns: Column<Outputs['account']['me']['orgs'][number]>[] = [
  {
    header: 'Organization',
    cell: ({ name }) => (
      <span className="wrap-anywhere flex items-center gap-2.5 font-medium">
        <Avatar name={name} className="rounded-md" />
        {name}
      </span>
    ),
  },
  { header: 'Short name', hideOnPhone: true, className: 'text-muted', cell: ({ slug }) => slug },
  { header: 'Your role', cell: ({ role }) => roleName(role) },
]

export function OrgsPage() {
  const me = useQuery(useTRPC().account.me.queryOptions())
  return (
    <>
      <PageHeader title="Your organizations" actions={me.data?.mayCreateOrg && <CreateButton />} />
      <Loaded query={me}>
        {({ orgs, personal, mayCreateOrg, email }) => (
          <div className="flex flex-col gap-4">
            {!personal && (
              <SignInAgain next="/orgs">
                Single sign-on opens only its own organization. Sign in to your account to see any others.
              </SignInAgain>
            )}
            <DataTable
              label="Your organizations"
              columns={columns}
              rows={orgs}
              rowKey={({ id }) => id}
              rowHref={({ slug }) => `/o/${slug}`}
              empty={
                <EmptyState icon={<Building2 />} title="You are not in any organization">
                  {mayCreateOrg ? 'Create one, or ask' : 'Ask'} an admin to invite {email}.
                </EmptyState>
              }
            />
          </div>
        )}
      </Loaded>
    </>
  )
}

function CreateButton() {
  const create = useMutation(useTRPC().account.createOrg.mutationOptions())
  const [name, setName] = useState('')
  const [ownSlug, setSlug] = useState<string>()
  const slug = ownSlug ?? slugFrom(name)
  return (
    <ConfirmDialog
      title="New organization"
      description="It shares nothing with your others. You will own it."
      trigger={
        <Button variant="primary" icon={<Plus />}>
          New organization
        </Button>
      }
      confirmLabel="Create"
      onConfirm={() => create.mutateAsync({ name, slug }).then(() => location.assign(`/o/${slug}`))}
    >
      <Field label="Name">
        <Input value={name} onChange={(event) => setName(event.target.value)} required />
      </Field>
      <Field label="Short name" hint={`Its address will be /o/${slug}, for good.`}>
        <Input value={slug} onChange={(event) => setSlug(event.target.value)} autoCapitalize="none" required />
      </Field>
    </ConfirmDialog>
  )
}
