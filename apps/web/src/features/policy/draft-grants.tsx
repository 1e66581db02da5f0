import { useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC } from '@/trpc/client.tsx'
import { useRefresh } from '@/trpc/refresh.ts'
import { Button, Checkbox, ConfirmDialog, Loaded, plural, toast, Untrusted } from '@/ui'

export function DraftGrants({ agent }: { agent: string }) {
  const { policy } = useTRPC()
  const [open, setOpen] = useState(false)
  const query = useQuery(
    policy.draftGrants.queryOptions({ agent }, { enabled: open, staleTime: 0, refetchOnWindowFocus: false }),
  )
  const add = useMutation(policy.addGrants.mutationOptions(useRefresh()))

  async function confirm(form: FormData): Promise<void> {
    const grants = form.getAll('grant').map((value) => JSON.parse(String(value)))
    if (grants.length === 0) return
    await add.mutateAsync({ agent, grants })
    toast.success(`Added ${plural(grants.length, 'grant')} to ${agent}.`)
  }

  return (
    <ConfirmDialog
      title={`Grants for ${agent}`}
      description="The narrowest that cover what it was seen to do. Leave out anything that it should not have done."
      trigger={<Button>Draft grants</Button>}
      open={open}
      onOpenChange={setOpen}
      confirmLabel="Add grants"
      onConfirm={confirm}
    >
      <Loaded query={query}>
        {(grants) =>
          grants.length === 0 ? (
            <p>Its grants already cover all of it.</p>
          ) : (
            grants.map((grant) => (
              <Checkbox
                key={JSON.stringify(grant)}
                name="grant"
                value={JSON.stringify(grant)}
                defaultChecked
                label={<Untrusted text={grant.operation} />}
                hint={<Untrusted text={grant.resource === '*' ? 'On any resource' : `On ${grant.resource}`} />}
              />
            ))
          )
        }
      </Loaded>
    </ConfirmDialog>
  )
}
