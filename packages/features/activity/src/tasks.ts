import type { Budget, Grant, Mark, TaskState, TaskView } from '@leasegate/contract'
import { containing, type OrgDb, type Prisma, type Task } from '@leasegate/db'
import { type Page, scanFloor, toPage } from './scan.ts'

const PAGE_ROWS = 50
const TREE_ROWS = 300

export type TaskSummary = Pick<
  TaskView,
  | 'id'
  | 'state'
  | 'agent'
  | 'parent'
  | 'depth'
  | 'standing'
  | 'paused'
  | 'marks'
  | 'grants'
  | 'budget'
  | 'usage'
  | 'purpose'
> & { createdAt: Date }

async function summarizeTasks(db: OrgDb, tasks: Task[]): Promise<TaskSummary[]> {
  const rows = await db.family.findMany({ where: { id: { in: [...new Set(tasks.map(({ familyId }) => familyId))] } } })
  const families = new Map(rows.map((family) => [family.id, family]))
  return tasks.map(({ id, agent, standing, path, calls, inFlight, cost, reserved, createdAt, ...task }) => ({
    ...{ id, agent, standing, createdAt, parent: path.at(-2), depth: path.length - 1 },
    state: task.state as TaskState,
    paused: Boolean(families.get(task.familyId)?.pausedAt),
    marks: (families.get(task.familyId)?.marks ?? []) as Mark[],
    // A standing task is bound by its agent's grants alone.
    grants: standing ? [] : (task.grants as Grant[]),
    budget: task.budget as Budget,
    usage: { calls, inFlight, cost, reserved },
    purpose: task.purpose ?? undefined,
  }))
}

export interface TaskFilter {
  q?: string
  agent?: string
  state?: TaskState
  cursor?: string
}

export async function listTasks(db: OrgDb, { q, agent, state, cursor }: TaskFilter): Promise<Page<TaskSummary>> {
  const part = q && containing(q)
  const scanned: Prisma.TaskWhereInput = {
    agent,
    state,
    OR: part ? [{ purpose: part }, { agent: part }, { requestedBy: part }, { id: q }] : undefined,
  }
  const floor = q || agent || state ? await db.task.findFirst({ where: { id: { lt: cursor } }, ...scanFloor }) : null
  const where = { ...scanned, id: { lt: cursor, gte: floor?.id } }
  const page = toPage(await db.task.findMany({ where, orderBy: { id: 'desc' }, take: PAGE_ROWS + 1 }), PAGE_ROWS, floor)
  return { ...page, items: await summarizeTasks(db, page.items) }
}

/** A task's ancestors, itself and its descendants, each after its parent. A larger tree is cut at `TREE_ROWS`. */
export async function readTree(db: OrgDb, id: string): Promise<{ tasks: TaskSummary[]; cut: boolean }> {
  const task = await db.task.findFirst({ where: { id } })
  if (!task) return { tasks: [], cut: false }
  // Ids sort by time, so the oldest rows hold the parent of each one of them.
  const [ancestors, below] = await Promise.all([
    db.task.findMany({ where: { id: { in: task.path.slice(0, -1) } } }),
    db.task.findMany({
      where: { rootId: task.rootId, path: { has: id } },
      orderBy: { id: 'asc' },
      take: TREE_ROWS + 1,
    }),
  ])
  const tasks = [...ancestors, ...below.slice(0, TREE_ROWS)].sort((a, b) => (a.path.join() < b.path.join() ? -1 : 1))
  return { tasks: await summarizeTasks(db, tasks), cut: below.length > TREE_ROWS }
}

/** The first root of each family that the fuse has paused, as long as a task of that tree can still act. */
export async function listFused(db: OrgDb): Promise<TaskSummary[]> {
  const families = await db.family.findMany({
    where: { pausedAt: { not: null } },
    orderBy: { pausedAt: 'desc' },
    take: 200,
  })
  const where = { id: { in: families.map(({ id }) => id) }, state: 'active' }
  return summarizeTasks(db, await db.task.findMany({ where, orderBy: { id: 'desc' }, take: 10 }))
}

/** The active tasks that have used the largest share of a cost or call budget. */
export async function listBurning(db: OrgDb, orgId: string): Promise<TaskSummary[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM (
      SELECT id, greatest((cost + reserved) / nullif((budget ->> 'cost')::float8, 0), calls / nullif((budget ->> 'calls')::float8, 0)) AS share
      FROM tasks WHERE org_id = ${orgId} AND state = 'active'
    ) active WHERE share > 0 ORDER BY share DESC LIMIT 4`
  const ids = rows.map(({ id }) => id)
  const tasks = await db.task.findMany({ where: { id: { in: ids } } })
  return summarizeTasks(
    db,
    tasks.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)),
  )
}
