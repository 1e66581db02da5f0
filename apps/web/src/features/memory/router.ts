import { Id, type Permission, rolePermissions, text } from '@leasegate/contract'
import { EntryFilter, Erasure, MemoryKey, QuarantineInput, Version } from '@leasegate/contract/memory'
import { person } from '@leasegate/ledger'
import * as memory from '@leasegate/memory'
import { z } from 'zod'
import type { OrgContext } from '@/server/context.ts'
import { procedure, router } from '@/server/trpc.ts'

const memoryOf = (
  { org, db, ledger, keyring, member }: OrgContext,
  permission: Permission = 'read',
): memory.Memory => ({
  ...{ org: org.id, db, ledger, keyring },
  identify: (world) => person(world, member.userId, permission),
})
const can = ({ member }: OrgContext, permission: Permission): boolean =>
  rolePermissions[member.role].includes(permission)

const OfVersion = z.object({ key: MemoryKey, version: Version })
const OfQuarantine = z.object({ quarantineId: Id })

export const memoryRouter = router({
  list: procedure('read')
    .input(EntryFilter)
    .query(({ ctx, input }) => memory.listEntries(memoryOf(ctx), input)),
  entry: procedure('read')
    .input(z.object({ key: MemoryKey, upTo: Version.optional() }))
    .query(({ ctx, input }) => memory.getEntry(memoryOf(ctx), input.key, input.upTo)),
  version: procedure('read')
    .input(OfVersion)
    .query(async ({ ctx, input: { key, version } }) => {
      const valueAt = (at: number) => memory.readValue(memoryOf(ctx), key, at, can(ctx, 'approve'))
      return {
        value: await valueAt(version),
        before: version > 1 ? await valueAt(version - 1) : null,
        lineage: await memory.lineageOf(memoryOf(ctx), key, version),
      }
    }),
  preview: procedure('read')
    .input(z.object({ key: MemoryKey, fromVersion: Version }))
    .query(({ ctx, input }) => memory.quarantine(memoryOf(ctx), input.key, { ...input, preview: true })),
  quarantine: procedure('revoke')
    .input(QuarantineInput.omit({ preview: true }).extend({ key: MemoryKey }))
    .mutation(({ ctx, input }) => memory.quarantine(memoryOf(ctx, 'revoke'), input.key, { ...input, preview: false })),
  quarantines: procedure('read').query(({ ctx }) => memory.listQuarantines(ctx.db)),
  getQuarantine: procedure('read')
    .input(OfQuarantine)
    .query(({ ctx, input }) => memory.getQuarantine(memoryOf(ctx), input.quarantineId)),
  revokeReaders: procedure('revoke')
    .input(OfQuarantine)
    .mutation(({ ctx, input }) =>
      memory.revokeReaders(memoryOf(ctx, 'revoke'), input.quarantineId, can(ctx, 'release')),
    ),
  release: procedure('release')
    .input(OfQuarantine.extend({ note: text(2000).trim().min(1), key: MemoryKey.optional() }))
    .mutation(({ ctx, input }) => memory.release(memoryOf(ctx, 'release'), input.quarantineId, input)),
  erase: procedure('policy')
    .input(Erasure.extend({ key: MemoryKey }))
    .mutation(({ ctx, input }) => memory.erase(memoryOf(ctx, 'policy'), input.key, input.reason)),
  rollBack: procedure('release')
    .input(OfVersion.extend({ expectedVersion: Version }))
    .mutation(({ ctx, input }) => memory.rollBack(memoryOf(ctx, 'release'), input)),
})
