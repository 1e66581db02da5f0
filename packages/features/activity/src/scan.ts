/** How many rows one request may look through for a filter that no index serves. */
export const SCAN_ROWS = 10_000

export interface Page<Row> {
  items: Row[]
  nextCursor?: string
  /** Set when the page is short only because its share of rows ran out: the time that the search has reached. */
  searchedTo?: Date
}

/**
 * One page, newest first, at a cost that does not grow with history. `floor` is the last row that this request may
 * look at, or null when the end is nearer than that.
 */
export function toPage<Row extends { id: string }>(
  rows: Row[],
  limit: number,
  floor: { id: string; createdAt: Date } | null,
): Page<Row> {
  const items = rows.slice(0, limit)
  if (rows.length > limit) return { items, nextCursor: items.at(-1)?.id }
  return floor ? { items, nextCursor: floor.id, searchedTo: floor.createdAt } : { items }
}

export const scanFloor = {
  orderBy: { id: 'desc' },
  skip: SCAN_ROWS - 1,
  select: { id: true, createdAt: true },
} as const
