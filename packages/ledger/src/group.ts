import { sweep, type Tools, World } from '@leasegate/authority'
import { notFound, Problem } from '@leasegate/contract'
import type { Cache } from './cache.ts'
import { prepareCommit } from './commit.ts'
import type { Connection } from './connection.ts'
import { loadStatement, parseLoaded, type StoredHead } from './load.ts'
import type { Reading } from './reading.ts'

/**
 * A pure function of the world. It may run several times, so it must do nothing else, and what it returns must not
 * be a record that a later command can edit. A `Problem` that it throws undoes it; one that it returns does not.
 */
export type Command<Result = unknown> = (world: World) => Result

export type Outcome = { readonly ok: true; readonly value: unknown } | { readonly ok: false; readonly error: unknown }

export interface Group {
  readonly org: string
  readonly commands: readonly Command[]
  readonly startedAt: number
  readonly cache: Cache
  readonly reading: Reading
  readonly connection: Connection
  readonly tools: Tools
}

/** Each pass loads more or drops a command, so only a fault can need this many. */
const MAX_PASSES = 100

/** Thrown for a group whose organization has no head: it never existed, or was deleted. */
export const noSuchOrg = notFound('organization')

interface Pass {
  readonly world: World
  readonly outcomes: Outcome[]
  /** The commands that failed after they had changed something. */
  readonly halfDone: number[]
}

function decide({ commands, startedAt, reading, tools }: Group, head: StoredHead, dropped: Map<number, Outcome>): Pass {
  const world = new World(head, Math.max(startedAt, head.timeMs), reading, tools)
  const halfDone: number[] = []
  const attempt = (command: Command, index: number): Outcome => {
    const { revision } = world
    try {
      const value = command(world)
      return value instanceof Problem ? { ok: false, error: value } : { ok: true, value }
    } catch (error) {
      if (world.revision !== revision) halfDone.push(index)
      return { ok: false, error }
    }
  }
  const outcomes = [sweep, ...commands].map((command, index) => dropped.get(index) ?? attempt(command, index))
  return { world, outcomes, halfDone }
}

async function settleGroup(group: Group): Promise<Outcome[]> {
  const { org, cache, reading, connection, startedAt } = group
  const dropped = new Map<number, Outcome>()
  let isConfirmed = false
  let moves = 0
  const load = async (lock: boolean): Promise<void> => {
    const known = cache.head
    const result = await connection.load(loadStatement(org, known, reading.wanted, startedAt), lock)
    if (result === undefined) throw noSuchOrg
    reading.learn(parseLoaded(result))
    isConfirmed = true
    if (known && known.hash !== cache.head?.hash) {
      moves++
      dropped.clear()
    }
  }

  for (let passes = 0; passes < MAX_PASSES + group.commands.length; passes++) {
    const { head } = cache
    const pass = head && decide(group, head, dropped)
    if (!head || !pass || !reading.sufficedFor(pass.world)) {
      await load(moves > 1)
      continue
    }
    const { world, outcomes, halfDone } = pass
    // Only the first one counts: the commands after it saw what it had left behind.
    const [spoiler] = halfDone
    if (spoiler !== undefined) {
      dropped.set(spoiler, outcomes[spoiler] as Outcome)
      continue
    }
    const [swept, ...results] = outcomes
    if (swept?.ok === false) throw swept.error

    if (world.revision === 0 && world.dueAt === head.dueAt) {
      if (isConfirmed || (await connection.headHash()) === head.hash) return results
      await load(false)
      continue
    }
    const commit = prepareCommit(world, head)
    const written = await connection.commit(commit)
    if (written?.includes(org)) {
      cache.absorb(world, commit.head)
      return results
    }
    // Under the lock the group cannot lose a second time.
    if (written) await load(true)
    else reading.assumesNewKeys = false
  }
  throw new Error(`A group of ${org} did not settle`)
}

/** Decides commands in order and stores what they did, all in one commit. Resolves once that is durable. */
export async function runGroup(group: Group): Promise<Outcome[]> {
  try {
    const outcomes = await settleGroup(group)
    await group.connection.end(true)
    return outcomes
  } catch (error) {
    // The commit may or may not have happened, so nothing that was cached can be trusted.
    group.cache.clear()
    await group.connection.end(false)
    throw error
  }
}
