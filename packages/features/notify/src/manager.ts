import { notFound, type Role, rolePermissions } from '@leasegate/contract'
import type { Channel, OrgDb, Prisma } from '@leasegate/db'

/** The signed-in member who is looking at channels or changing them. */
export interface Manager {
  orgId: string
  userId: string
  email: string
  role: Role
}

/** Everyone manages their own channels and nobody else's. The organization's need `integrations`. */
export function manageable({ userId, role }: Manager): Prisma.ChannelWhereInput {
  return rolePermissions[role].includes('integrations') ? { OR: [{ userId }, { userId: null }] } : { userId }
}

export async function findChannel(db: OrgDb, manager: Manager, id: string): Promise<Channel> {
  const channel = await db.channel.findFirst({ where: { id, ...manageable(manager) } })
  if (!channel) throw notFound('channel')
  return channel
}
