'use client'

import { rolePermissions } from '@leasegate/contract/access'
import { useMutation, useQuery } from '@tanstack/react-query'
import { Plus, Trash2, UsersRound } from 'lucide-react'
import { type Outputs, useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { useViewer } from '@/trpc/viewer.tsx'
import {
  Badge,
  Button,
  Checkbox,
  Code,
  ConfirmDialog,
  DataTable,
  EmptyState,
  Field,
  FilterBar,
  Input,
  Loaded,
  SearchFilter,
  Untrusted,
  useUrlFilters,
} from '@/ui'
import { TeamHeader } from './header.tsx'
import type { Member } from './members-page.tsx'

type Group = Outputs['groups']['list'][number]
type GroupProps = { group: Group; members: Member[] }

const canApprove = ({ role }: Member): boolean => rolePermissions[role].includes('approve')

export function GroupsPage() {
  const trpc = useTRPC()
  const { can } = useViewer()
  const { q = '' } = useUrlFilters('q')
  const groups = useQuery(trpc.groups.list.queryOptions())
  const everyone = useQuery(trpc.members.list.queryOptions())

  return (
    <>
      <TeamHeader
        title="Approver groups"
        description="A rule that names a group can be approved only by its members."
        action={<CreateButton />}
      />
      <FilterBar>
        <SearchFilter placeholder="Search groups" />
      </FilterBar>
      <Loaded query={everyone}>
        {(members) => (
          <DataTable
            label="Approver groups"
            query={groups}
            rows={groups.data?.filter(({ name }) => name.toLowerCase().includes(q.toLowerCase()))}
            rowKey={({ name }) => name}
            filtered={q !== ''}
            columns={[
              { header: 'Group', cell: (group) => <GroupName group={group} /> },
              { header: 'Members', cell: (group) => <GroupMembers group={group} members={members} /> },
              {
                header: '',
                align: 'right',
                cell: (group) => can('administer') && <GroupButtons group={group} members={members} />,
              },
            ]}
            empty={
              <EmptyState icon={<UsersRound />} title="No groups yet" command="approval: { group: finance, count: 2 }">
                Create a group, add its members, and name it in a rule of your policy.
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </>
  )
}

function GroupName({ group }: { group: Group }) {
  return (
    <>
      <Code>{group.name}</Code>
      <Untrusted text={group.description} className="mt-0.5 block text-muted text-xs" />
    </>
  )
}

function GroupMembers({ group, members }: GroupProps) {
  const inside = members.filter(({ groups }) => groups.includes(group.name))
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <Untrusted text={inside.map(({ name, email }) => name ?? email).join(', ')} />
      {!inside.some(canApprove) && <Badge tone="warning">No approver</Badge>}
    </div>
  )
}

function CreateButton() {
  const create = useMutation(useTRPC().groups.create.mutationOptions(useRefresh()))
  return (
    <ConfirmDialog
      title="New approver group"
      trigger={
        <Button variant="primary" icon={<Plus />}>
          New group
        </Button>
      }
      confirmLabel="Create group"
      onConfirm={(form) =>
        create.mutateAsync({ name: String(form.get('name')), description: String(form.get('description')) })
      }
    >
      <Field label="Name" hint="Exactly as the policy spells it.">
        <Input name="name" placeholder="finance" autoComplete="off" autoCapitalize="none" required />
      </Field>
      <Field label="Description">
        <Input name="description" autoComplete="off" />
      </Field>
    </ConfirmDialog>
  )
}

function GroupButtons({ group, members }: GroupProps) {
  const trpc = useTRPC()
  const change = useMutation(trpc.groups.change.mutationOptions(useRefresh()))
  const remove = useMutation(trpc.groups.remove.mutationOptions(useRefresh()))

  function save(form: FormData) {
    const [was, is] = [form.getAll('was').map(String), form.getAll('is').map(String)]
    return change.mutateAsync({
      group: group.name,
      add: is.filter((id) => !was.includes(id)),
      remove: was.filter((id) => !is.includes(id)),
    })
  }

  return (
    <div className="flex justify-end gap-1">
      <ConfirmDialog
        title={`Members of ${group.name}`}
        trigger={
          <Button size="sm" aria-label={`Edit ${group.name}`}>
            Edit
          </Button>
        }
        confirmLabel="Save"
        onConfirm={save}
      >
        {members.map((member) => (
          <MemberChoice
            key={`${member.userId} ${member.groups}`}
            member={member}
            inside={member.groups.includes(group.name)}
          />
        ))}
      </ConfirmDialog>
      <ConfirmDialog
        danger
        title={`Delete ${group.name}?`}
        description="Nobody will be able to approve for a rule that still names this group."
        trigger={<Button variant="ghost" size="icon" aria-label={`Delete ${group.name}`} icon={<Trash2 />} />}
        confirmLabel="Delete"
        onConfirm={() => remove.mutateAsync({ group: group.name })}
      />
    </div>
  )
}

function MemberChoice({ member, inside }: { member: Member; inside: boolean }) {
  return (
    <>
      {inside && <input type="hidden" name="was" value={member.userId} />}
      <Checkbox
        name="is"
        value={member.userId}
        defaultChecked={inside}
        label={member.email}
        hint={canApprove(member) ? undefined : `The ${member.role} role cannot approve.`}
      />
    </>
  )
}
