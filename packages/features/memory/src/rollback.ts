import { Problem } from '@leasegate/contract'
import { actorOf } from '@leasegate/ledger'
import { redactText } from '@leasegate/secrets'
import { addVersion, latestVersion, type Memory, needVersion, openValue } from './store.ts'

/** Makes an earlier value the latest, as a new version. The entry keeps its marks, and any quarantine. */
export function rollBack(
  memory: Memory,
  { key, version, expectedVersion }: { key: string; version: number; expectedVersion: number },
): Promise<{ version: number }> {
  return memory.ledger.transact(memory.org, async ({ db, run }) => {
    const earlier = await needVersion(db, key, version)
    if (earlier.erasedAt) throw new Problem('CONFLICT', 'That version has been erased.')
    const value = openValue(memory.keyring, earlier)
    const latest = await latestVersion(db, key)
    if (latest?.version !== expectedVersion) throw new Problem('CONFLICT', 'The entry has a newer version. Reload it.')
    const made = await run((world) => {
      const by = actorOf(memory.identify(world))
      const seq = world.record('memory-entry.rolled-back', { name: redactText(key), restoredFrom: version, by })
      return { seq, writer: by.name, createdAt: new Date(world.now) }
    })
    return addVersion(memory, db, latest, { ...made, key, value, marks: [], restoredFrom: version })
  })
}
