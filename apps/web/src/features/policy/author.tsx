import type { Actor } from '@leasegate/contract'
import { Untrusted } from '@/ui'

export function Author({ author: { kind, name } }: { author: Actor }) {
  return <Untrusted text={kind === 'admin' ? `admin key “${name}”` : name} />
}
