/** Prisma passes `%` and `_` on to LIKE as wildcards. */
const literally = (text: string): string => text.replace(/[\\%_]/g, '\\$&')

/** A filter for text that holds this, in any letter case. */
export const containing = (text = '') => ({ contains: literally(text), mode: 'insensitive' }) as const
