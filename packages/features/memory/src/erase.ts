import { notFound } from '@leasegate/contract'
import { actorOf } from '@leasegate/ledger'
import { redactText } from '@leasegate/secrets'
import { addVersion, latestVersion, type Memory } from './store.ts'

/**
 * Destroys every value that an entry has had. Its lineage, marks and quarantines stay, since what came of it still
 * exists. It also gets an empty version, so that a task which read a value cannot write it back unawares.
 */
export function erase(memory: Memory, key: string, reason?: string): Promise<{ version: number }> {
  return memory.ledger.transact(memory.org, async ({ db, run }) => {
    const latest = await latestVersion(db, key)
    if (!latest) throw notFound('memory entry')
    if (latest.erasedAt) return { version: latest.version }
    const made = await run((world) => {
      const by = actorOf(memory.identify(world))
      const seq = world.record('memory-entry.erased', {
        name: redactText(key),
        reason: reason && redactText(reason),
        by,
      })
      return { seq, writer: by.name, createdAt: new Date(world.now) }
    })
    const { version } = await addVersion(memory, db, latest, { ...made, key, value: null, marks: [] })
    await db.memoryVersion.updateMany({
      where: { key, erasedAt: null },
      data: { sealed: '', erasedAt: made.createdAt },
    })
    return { version }
  })
}
