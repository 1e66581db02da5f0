/** Whether an exact pattern, or a prefix ending in `*`, covers a value. An absent value matches only `*`. */
export function matchesPattern(pattern: string, value: string | undefined): boolean {
  if (pattern === '*' || pattern === value) return true
  return value !== undefined && pattern.endsWith('*') && value.startsWith(pattern.slice(0, -1))
}

/** Whether `outer` matches everything that `inner` does. */
export function containsPattern(outer: string, inner: string): boolean {
  // A pattern has no `*` before its end, so its text stands for all that it matches.
  return matchesPattern(outer, inner)
}

/** Whether `*`, `*@domain` or an exact recipient covers an address or host. Both are in lower case. */
export function matchesRecipient(pattern: string, address: string): boolean {
  if (pattern === '*' || pattern === address) return true
  const at = address.indexOf('@')
  return at > 0 && pattern.startsWith('*@') && address.slice(at) === pattern.slice(1)
}

/** Whether `outer` matches every recipient that `inner` does. */
export function containsRecipient(outer: string, inner: string): boolean {
  return matchesRecipient(outer, inner)
}
