export type Part = number | bigint | string

/** How one ecosystem orders its versions. */
export interface Scheme {
  /** Orders any two strings. Only the order of well-formed ones may decide a verdict. */
  compare(a: string, b: string): number
  wellFormed: RegExp
  /** The package manager's own spelling, where it differs from the one that is ordered. */
  canonical?(version: string): string
  /** Matches a version that names a series of releases, such as `1.21`. */
  series?: RegExp
}

export const isDigits = (text: string): boolean => /^\d+$/.test(text)

/** Timestamps used as versions outgrow a double. */
export const integer = (digits = '0'): number | bigint => (digits.length > 15 ? BigInt(digits) : Number(digits))

export const numberOrText = (text: string): Part => (isDigits(text) ? integer(text) : text)

/** Numbers sort before text. */
export function compareParts(a: Part, b: Part): number {
  if ((typeof a === 'string') !== (typeof b === 'string')) return typeof a === 'string' ? 1 : -1
  return a < b ? -1 : a > b ? 1 : 0
}

/** Compares part by part; the shorter key continues with zeros. */
export function compareKeys(a: Part[], b: Part[]): number {
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    const order = compareParts(a[i] ?? 0, b[i] ?? 0)
    if (order !== 0) return order
  }
  return 0
}

export const byKey =
  (key: (version: string) => Part[]): Scheme['compare'] =>
  (a, b) =>
    compareKeys(key(a), key(b))

export const withoutTrailingZeros = (parts: Part[]): Part[] => parts.slice(0, parts.findLastIndex((p) => p !== 0) + 1)
