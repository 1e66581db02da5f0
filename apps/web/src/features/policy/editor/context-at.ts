export interface Context {
  /** The keys above the cursor, outermost first. Positions in lists are left out. */
  readonly parents: readonly string[]
  /** The key whose value is being typed, if it is not a key itself that is. */
  readonly key: string | undefined
  /** The `operation` of the rule, limit or test that the cursor is in, as written. */
  readonly operation: string | undefined
}

const BLOCK_KEY = /^([ -]*)["']?([\w.:/$-]+?)["']?:(?: +|$)/
const FLOW_TOKEN = /"[^"]*"|'[^']*'|([\w.$/-]+):(?= |$)|[{}[\](),]/g

/**
 * Where the end of a text is in a policy. It goes by indentation and braces, since what is being typed seldom parses.
 */
export function contextAt(before: string): Context {
  const lines = before.split('\n')
  const current = lines.pop() ?? ''
  const own = BLOCK_KEY.exec(current)
  const parents: string[] = []
  let column = own?.[1]?.length ?? /^[ -]*/.exec(current)?.[0].length ?? 0
  for (const line of lines.toReversed()) {
    const [, indent, key] = BLOCK_KEY.exec(line) ?? []
    if (indent === undefined || key === undefined || indent.length >= column) continue
    parents.unshift(key)
    column = indent.length
  }

  let key = own?.[2]
  const open: { bracket: string; key: string | undefined }[] = []
  for (const [token, flowKey] of current.slice(own?.[0].length).matchAll(FLOW_TOKEN)) {
    const inMap = open.at(-1)?.bracket === '{'
    if (flowKey !== undefined && inMap) key ??= flowKey
    else if ('{[('.includes(token)) {
      open.push({ bracket: token, key })
      if (token === '{') key = undefined
    } else if ('}])'.includes(token)) key = open.pop()?.key
    else if (token === ',' && inMap) key = undefined
  }
  parents.push(...open.flatMap((level) => (level.bracket === '{' && level.key ? [level.key] : [])))

  const entry = before.slice([...before.matchAll(/^ *- /gm)].at(-1)?.index)
  const operation = parents[0] === 'operations' ? parents[1] : /\boperation: +(\[[^\]]*\]|[^\s,}]+)/.exec(entry)?.[1]
  return { parents, key, operation }
}
