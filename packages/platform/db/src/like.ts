/** Prisma passes `%` and `_` on to LIKE as wildcards. */
const literally = (text: string): string => text.replace(/[\\%_]/g, '\\$&')

/** A filter for text that holds this, in any letter case. */
export const containing = (text = '') => ({ contains: literally(text), mode: 'insensitive' }) as const

/** A filter for a name, or for all that begin so when it ends in `*`. */
export function matching(pattern: string | undefined): string | { startsWith: string } | undefined {
  return pattern?.endsWith('*') ? { startsWith: literally(pattern.slice(0, -1)) } : pattern
}
