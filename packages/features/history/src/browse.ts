import { describeEffect, describeEvent } from '@leasegate/audit/sentences'
import { type OrgDb, Prisma } from '@leasegate/db'
import { RETAINED } from './erase.ts'

const PAGE = 50
/** A search looks through this many events for each page, so that no query reads the whole log. */
const STRETCH = 20_000
const MAX_SENTENCE = 400
const KEY_ID = /\bkey_\w+/g

const views = {
  // Spelt as in the partial index, which keeps these few quick to find among millions of actions.
  administration: Prisma.sql`type NOT LIKE 'action.%' AND type NOT LIKE 'task.%' AND type <> ${RETAINED}`,
  everything: Prisma.sql`true`,
}

export interface EventFilter {
  view: keyof typeof views
  /** Part of a type or of a body, in any letter case, or `#` and an event's number. */
  q?: string | undefined
  cursor?: number | null | undefined
}

export interface EventSummary {
  seq: number
  time: Date
  type: string
  sentence: string
  action: string | undefined
  task: string | undefined
}

type Row = { seq: bigint; time: Date; type: string; body: string | null }

function summarize({ seq, time, type, body: text }: Row, currency?: string): EventSummary {
  const body = text === null ? undefined : JSON.parse(text)
  const id = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)
  const sentence = describeEvent({ type, body }, currency).slice(0, MAX_SENTENCE)
  return { seq: Number(seq), time, type, sentence, action: id(body?.action), task: id(body?.task) }
}

/** An event names its action or key only by id. In a list of many, a reader needs to know which it is. */
async function nameSubjects(db: OrgDb, items: EventSummary[]): Promise<EventSummary[]> {
  const later = items.filter(({ type }) => type.startsWith('action.') && type !== 'action.requested')
  const keyIds = items.flatMap(({ type, sentence }) => (type.startsWith('key.') && sentence.match(KEY_ID)) || [])
  const [actions, keys] = await Promise.all([
    db.action.findMany({
      where: { id: { in: later.flatMap(({ action }) => action ?? []) } },
      select: { id: true, operation: true, resource: true },
    }),
    db.key.findMany({ where: { id: { in: keyIds } }, select: { id: true, name: true, agent: true } }),
  ])
  return items.map((item) => {
    const action = later.includes(item) && actions.find(({ id }) => id === item.action)
    const key = item.type.startsWith('key.') && keys.find(({ id }) => item.sentence.includes(id))
    if (action) return { ...item, sentence: `${item.sentence} (${describeEffect(action).slice(0, MAX_SENTENCE)})` }
    if (!key) return item
    const name = `“${key.name}”${key.agent ? ` of ${key.agent}` : ''}`
    return { ...item, sentence: item.sentence.replace(key.id, () => name) }
  })
}

/** Newest first. `searchedTo` says that the page is short because a search stopped there, not because the log ends. */
export async function listEvents(
  db: OrgDb,
  orgId: string,
  { view, q = '', cursor }: EventFilter,
  currency?: string,
): Promise<{ items: EventSummary[]; nextCursor: number | undefined; searchedTo?: Date }> {
  const number = /^#(\d{1,15})$/.exec(q)?.[1]
  const shown = number ? Prisma.sql`seq = ${Number(number)}` : views[view]
  const within = Prisma.sql`org_id = ${orgId} AND seq < ${cursor ?? Number.MAX_SAFE_INTEGER} AND ${shown}`
  const searching = q !== '' && !number
  const [floor] = searching
    ? await db.$queryRaw<
        Row[]
      >`SELECT seq, time FROM events WHERE ${within} ORDER BY seq DESC OFFSET ${STRETCH} LIMIT 1`
    : []
  const matching = searching ? Prisma.sql`strpos(lower(concat(type, ' ', body)), lower(${q})) > 0` : Prisma.sql`true`
  const rows = await db.$queryRaw<Row[]>`
    SELECT seq, time, type, body FROM events WHERE ${within} AND seq >= ${floor?.seq ?? 0} AND ${matching}
    ORDER BY seq DESC LIMIT ${PAGE + 1}`
  const items = await nameSubjects(
    db,
    rows.slice(0, PAGE).map((row) => summarize(row, currency)),
  )
  if (rows.length > PAGE) return { items, nextCursor: items.at(-1)?.seq }
  return { items, nextCursor: floor && Number(floor.seq), searchedTo: floor?.time }
}
