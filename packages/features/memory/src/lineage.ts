import { holdsInForce } from './holds.ts'
import { type Memory, needVersion } from './store.ts'

const MAX_NODES = 40
const MAX_GENERATIONS = 6

interface Row {
  seq: bigint
  key: string
  version: number
  writer: string
  familyId: string | null
}

export interface Lineage {
  /** `generation` is negative for sources, and positive for what derives from the version. */
  nodes: { id: string; key: string; version: number; writer: string; generation: number; quarantined: boolean }[]
  edges: { from: string; to: string }[]
  /** Whether there is more than is shown. */
  cut: boolean
}

const sourcesOf = ({ db, org }: Memory, { familyId, seq }: Row): Promise<Row[]> => db.$queryRaw`
  SELECT source.seq, key, version, writer, source.family_id AS "familyId"
  FROM memory_reads read JOIN memory_versions source ON source.org_id = read.org_id AND source.seq = read.version_seq
  WHERE read.org_id = ${org} AND read.family_id = ${familyId} AND read.seq < ${seq}
  ORDER BY read.seq DESC LIMIT ${MAX_NODES + 1}`

const derivedFrom = ({ db, org }: Memory, { seq }: Row): Promise<Row[]> => db.$queryRaw`
  SELECT derived.* FROM memory_reads read, LATERAL (
    SELECT seq, key, version, writer, family_id AS "familyId" FROM memory_versions
    WHERE org_id = ${org} AND family_id = read.family_id AND seq > read.seq ORDER BY seq LIMIT ${MAX_NODES + 1}
  ) derived WHERE read.org_id = ${org} AND read.version_seq = ${seq} LIMIT ${MAX_NODES + 1}`

/** The nearest sources and descendants of one version, as many as a screen can show. */
export async function lineageOf(memory: Memory, key: string, version: number): Promise<Lineage> {
  const start: Row = await needVersion(memory.db, key, version)
  const found = new Map([[start.seq, { row: start, generation: 0 }]])
  const edges: Lineage['edges'] = []
  let cut = false
  for (const [direction, neighbours] of [
    [-1, sourcesOf],
    [1, derivedFrom],
  ] as const) {
    const queue = [{ row: start, generation: 0 }]
    for (const { row, generation } of queue) {
      for (const next of await neighbours(memory, row)) {
        if (!found.has(next.seq)) {
          if (queue.length > MAX_NODES / 2 || Math.abs(generation) >= MAX_GENERATIONS) {
            cut = true
            continue
          }
          const node = { row: next, generation: generation + direction }
          found.set(next.seq, node)
          queue.push(node)
        }
        const [from, to] = direction < 0 ? [next, row] : [row, next]
        edges.push({ from: String(from.seq), to: String(to.seq) })
      }
    }
  }
  const keys = [...found.values()].map(({ row }) => row.key)
  const holds = await memory.db.$queryRaw<{ name: string }[]>`
    SELECT name FROM ${holdsInForce(memory.org)} WHERE kind = 'entry' AND name = ANY(${keys})`
  const held = new Set(holds.map(({ name }) => name))
  const nodes = [...found.values()].map(({ row: { seq, key, version, writer }, generation }) => ({
    ...{ id: String(seq), key, version, writer, generation },
    quarantined: held.has(key),
  }))
  return { nodes, edges, cut }
}
