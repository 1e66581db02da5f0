export const PAGE = 50

export interface Search {
  q?: string | undefined
  cursor?: string | null | undefined
}

export interface Page<Item> {
  items: Item[]
  nextCursor: string | undefined
}

/** `rows` were read with `take: PAGE + 1`. */
export function toPage<Item>(rows: Item[], cursorOf: (item: Item) => string): Page<Item> {
  const items = rows.slice(0, PAGE)
  return { items, nextCursor: rows.length > PAGE ? cursorOf(items.at(-1) as Item) : undefined }
}
