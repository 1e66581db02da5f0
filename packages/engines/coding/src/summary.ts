import { withoutPrivateText } from './private-text.ts'
import type { ToolCall } from './types.ts'

/** What a call does, for an approver. It holds no file contents, but it may hold secrets: redact it. */
export function summarize(call: ToolCall): string {
  switch (call.kind) {
    case 'shell':
      return withoutPrivateText(call.command)
    case 'powershell':
      return call.command
    case 'patch':
      return call.patch
        .split('\n')
        .filter((line) => /^\*\*\* \w+ (File|to): /.test(line.trim()))
        .join('\n')
    case 'search':
      return [call.tool, call.path, ...call.globs].join(' ')
    case 'fetch':
      return `${call.tool} ${call.text}`
    case 'other': {
      const isShown = ([key, value]: [string, unknown]): boolean =>
        typeof value !== 'object' && !/content|text|body|data|string|source|patch|diff|code/i.test(key)
      return `${call.tool} ${JSON.stringify(Object.fromEntries(Object.entries(call.input).filter(isShown)))}`
    }
    default:
      return [call.tool, ...call.paths].join(' ')
  }
}
