import { UploadedEntry } from '@leasegate/contract/machines'
import { containing, type OrgDb } from '@leasegate/db'
import { redactText } from '@leasegate/secrets'

const DAY_MS = 86_400_000
const KEPT_MS = { ruled: 90 * DAY_MS, ordinary: 7 * DAY_MS }
const PAGE = 50

const idFloor = (timeMs: number): string => String(Math.max(0, timeMs)).padStart(15, '0')

/** The machine has redacted this already, but an older or altered hook might not have. */
const clean = (text: string): string => redactText(text).replaceAll('\0', '')

/** Stores each entry once. One that is malformed is counted and dropped, so that it cannot hold up the spool. */
export async function storeDecisions(
  db: OrgDb,
  orgId: string,
  machineId: string,
  given: unknown[],
): Promise<{ stored: number; malformed: number }> {
  const entries = given.flatMap((entry) => UploadedEntry.safeParse(entry).data ?? [])
  const now = Date.now()
  const data = entries.map(({ at, position, verdict, host, tool, rule, subject, project, session, note, action }) => ({
    ...{ orgId, machineId, verdict, at: new Date(at), ruled: rule !== undefined, host: clean(host), tool: clean(tool) },
    id: `${idFloor(Date.parse(at))}${String(position).padStart(10, '0')}${machineId}`,
    ...Object.fromEntries(
      Object.entries({ rule, subject, project, session, note, actionId: action }).map(([name, text]) => [
        name,
        text && clean(text),
      ]),
    ),
  }))
  const { count: stored } = await db.hookDecision.createMany({ data, skipDuplicates: true })

  const fired = data.filter(({ host }) => host !== 'leasegate')
  const machine = await db.machine.findFirst({ where: { id: machineId } })
  if (machine && fired.length > 0) {
    const latest = Math.max(machine.firedAt?.getTime() ?? 0, ...fired.map(({ at }) => at.getTime()))
    const hosts = [...new Set([...machine.hosts, ...fired.map(({ host }) => host)])].slice(0, 10).sort()
    await db.machine.updateMany({ where: { id: machineId }, data: { firedAt: new Date(Math.min(latest, now)), hosts } })
  }
  const expired = [
    { ruled: true, id: { lt: idFloor(now - KEPT_MS.ruled) } },
    { ruled: false, id: { lt: idFloor(now - KEPT_MS.ordinary) } },
  ]
  await db.hookDecision.deleteMany({ where: { OR: expired } })
  return { stored, malformed: given.length - entries.length }
}

export interface DecisionFilter {
  machineId?: string
  /** By default, the calls that met a rule. */
  show?: 'deny' | 'ask' | 'allow' | 'ordinary'
  q?: string
  cursor?: string
}

/** Newest first. */
export async function listDecisions(db: OrgDb, { machineId, show, q, cursor }: DecisionFilter) {
  const contains = containing(q)
  const rows = await db.hookDecision.findMany({
    where: {
      ...{ machineId, id: { lt: cursor }, ruled: show !== 'ordinary', verdict: show === 'ordinary' ? undefined : show },
      ...(q && { OR: [{ subject: contains }, { rule: contains }, { project: contains }, { session: contains }] }),
    },
    omit: { orgId: true, ruled: true },
    orderBy: { id: 'desc' },
    take: PAGE + 1,
  })
  const machines = await db.machine.findMany({
    where: { id: { in: rows.map((row) => row.machineId) } },
    select: { id: true, name: true },
  })
  const items = rows
    .slice(0, PAGE)
    .map((row) => ({ ...row, machine: machines.find(({ id }) => id === row.machineId)?.name ?? row.machineId }))
  return { items, nextCursor: rows[PAGE] && rows[PAGE - 1]?.id }
}
