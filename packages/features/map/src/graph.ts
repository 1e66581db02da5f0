import type { GraphQuery } from '@leasegate/contract/map'
import { grantedResources } from '@leasegate/ledger'
import { heldOperations, liveTasks, loadModel, type Org, routeOf } from './model.ts'

const MOST = { agents: 20, tasks: 8, targets: 30, snapshotPage: 5000 }

type Kind = 'owner' | 'agent' | 'task' | 'operation' | 'mcp' | 'connection' | 'resource'

export interface Graph {
  nodes: { id: string; kind: Kind; name: string; note?: string }[]
  edges: { from: string; to: string; kind: 'owns' | 'delegates' | 'runs' | 'holds' | 'on' }[]
  /** How many agents match. */
  agents: number
  /** Whether there is more than is drawn. */
  cut: boolean
}

/** As much of the map as a screen can show: the agents that match, or one with its tasks and neighbours. */
export async function graphOf(org: Org, { q = '', agent: focus }: GraphQuery): Promise<Graph> {
  const model = await loadModel(org)
  const centre = model.agents.find(({ name }) => name === focus)
  const matching = focus
    ? model.agents.filter(
        ({ name, delegatesTo }) =>
          centre && name !== focus && (delegatesTo.includes(focus) || centre.delegatesTo.includes(name)),
      )
    : model.agents.filter(({ name, owner }) => `${name} ${owner ?? ''}`.toLowerCase().includes(q.toLowerCase()))
  if (centre) matching.unshift(centre)
  const agents = matching.slice(0, MOST.agents)
  const where = { ...liveTasks(), agent: { in: agents.map(({ name }) => name) } }
  const counts = await org.db.task.groupBy({ by: ['agent'], where, _count: true })

  const nodes = new Map<string, Graph['nodes'][number]>()
  const edges = new Map<string, Graph['edges'][number]>()
  const sizes = new Map<Kind, number>()
  let cut = matching.length > agents.length
  const node = (kind: Kind, name: string, note?: string): string | undefined => {
    const id = `${kind}:${name}`
    if (nodes.has(id)) return id
    sizes.set(kind, (sizes.get(kind) ?? 0) + 1)
    if ((sizes.get(kind) ?? 0) > MOST.targets) {
      cut = true
      return undefined
    }
    nodes.set(id, { id, kind, name, note })
    return id
  }
  const edge = (from: string | undefined, to: string | undefined, kind: Graph['edges'][number]['kind']): void => {
    if (from && to && from !== to && nodes.has(from) && nodes.has(to)) edges.set(`${from}\n${to}`, { from, to, kind })
  }

  for (const { name, owner, state } of agents) {
    const live = counts.find(({ agent }) => agent === name)?._count ?? 0
    const id = node('agent', name, `${state === 'paused' ? 'Paused, ' : ''}${live} live task${live === 1 ? '' : 's'}`)
    if (owner) edge(node('owner', owner), id, 'owns')
  }
  for (const { name, delegatesTo, grants } of agents) {
    for (const other of delegatesTo) edge(`agent:${name}`, `agent:${other}`, 'delegates')
    for (const { name: operation, marks } of !centre || name === focus
      ? heldOperations(model.operations, grants)
      : []) {
      const route = routeOf(operation)
      const target = route.name
        ? node(route.kind as Kind, route.name)
        : node('operation', operation, marks.join(', ') || undefined)
      edge(`agent:${name}`, target, 'holds')
      for (const resource of target ? grantedResources(grants, operation) : [])
        edge(target, node('resource', resource), 'on')
    }
  }
  if (centre) {
    const tasks = await org.db.task.findMany({
      where: { ...where, agent: focus },
      orderBy: { id: 'desc' },
      take: MOST.tasks + 1,
    })
    cut ||= tasks.length > MOST.tasks
    for (const { id, purpose } of tasks.slice(0, MOST.tasks))
      edge(`agent:${focus}`, node('task', id, purpose ?? undefined), 'runs')
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()], agents: matching.length, cut }
}

/** The whole map as one JSON document, a page of tasks at a time. It holds no action, approval, argument or secret. */
export async function* exportSnapshot(org: Org): AsyncGenerator<string> {
  const { agents, policyVersion, operations } = await loadModel(org)
  const catalogue = operations.map(({ name, effect, marks }) => ({ name, effect, marks, route: routeOf(name) }))
  yield `${JSON.stringify({ takenAt: new Date(), policyVersion, agents, operations: catalogue }).slice(0, -1)},"tasks":[`
  const live = liveTasks()
  for (let after = ''; ; ) {
    const tasks = await org.db.task.findMany({
      where: { ...live, id: { gt: after } },
      select: { id: true, agent: true, path: true, familyId: true, grants: true, recipients: true, deadlineAt: true },
      orderBy: { id: 'asc' },
      take: MOST.snapshotPage,
    })
    if (tasks.length === 0) break
    yield `${after && ','}${JSON.stringify(tasks).slice(1, -1)}`
    after = tasks.at(-1)?.id as string
  }
  yield ']}\n'
}
