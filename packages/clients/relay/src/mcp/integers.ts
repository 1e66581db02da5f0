// The MCP SDK reads every message with `JSON.parse`, which rounds integers beyond 2^53.

const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown }

export const mayHoldLargeInteger = (json: string): boolean => /\d{16}/.test(json)

/** Keeps large integers in a form that `JSON.stringify` writes digit for digit. Node 20 gives no source, and rounds. */
export function parseExactly(json: string): unknown {
  return JSON.parse(json, (_, value: unknown, { source = '' }: { source?: string } = {}) =>
    !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? rawJSON(source) : value,
  )
}

/** By now JSON has been parsed, and such a number may not be the one that was written. */
export function hasLargeInteger(value: unknown): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER
  return typeof value === 'object' && value !== null && Object.values(value).some(hasLargeInteger)
}

const ROUNDED = 'Integers beyond 2^53 in the structured result may have been rounded. Take them from the text instead.'

/** The SDK's stdio transport never shows the bytes, so the digits are lost. */
export function warnOfRounding<Result extends object>(result: Result): Result {
  const { structuredContent, content = [] } = result as { structuredContent?: unknown; content?: unknown[] }
  if (!hasLargeInteger(structuredContent)) return result
  return { ...result, content: [...content, { type: 'text', text: ROUNDED }] }
}
