import type { ToolCall } from '../types.ts'
import { withoutPrivateText } from './commands.ts'
import { withoutPowerShellText } from './scripts.ts'
import { leftOut } from './spans.ts'

/** What a call does, for an approver. It holds no file contents, but it may hold secrets: redact it. */
export function summarize(call: ToolCall): string {
  switch (call.kind) {
    case 'shell':
      return withoutPrivateText(call.command)
    case 'powershell':
      return withoutPowerShellText(call.command)
    case 'patch':
      return call.patch
        .split('\n')
        .filter((line) => /^\*\*\* \w+ (File|to): /.test(line.trim()))
        .join('\n')
    case 'search':
      return [call.tool, ...call.paths, ...call.globs].join(' ')
    case 'fetch':
      return `${call.tool} ${call.text}`
    case 'other': {
      const isShown = ([key, value]: [string, unknown]): boolean =>
        typeof value !== 'object' && !/content|text|body|data|string|source|patch|diff|code/i.test(key)
      const show = (key: string, value: unknown): unknown => {
        if (typeof value !== 'string' || /^(sql|query|statement)$/.test(key)) return value
        if (/command|cmd/i.test(key)) return withoutPrivateText(value)
        return value.includes('\n') ? leftOut(value.length) : value
      }
      return `${call.tool} ${JSON.stringify(Object.fromEntries(Object.entries(call.input).filter(isShown)), show)}`
    }
    default:
      return [call.tool, ...call.paths].join(' ')
  }
}
