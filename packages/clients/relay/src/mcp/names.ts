// Each thing that a person reviews has a name, which after `mcp.SERVER.` is its operation. A tool's has no slash.

export const RESOURCES = 'resources/read'
export const INSTRUCTIONS = 'server/instructions'
/** A name with a slash is no tool's, and must not find another kind of item. */
export const toolItem = (name: string): string => name.replaceAll('/', '∕')
export const promptItem = (name: string): string => `prompts/${name}`

export type ItemKind = 'tool' | 'prompt' | 'resources' | 'instructions'

export function kindOf(item: string): ItemKind {
  if (item === RESOURCES) return 'resources'
  if (item === INSTRUCTIONS) return 'instructions'
  return item.startsWith('prompts/') ? 'prompt' : 'tool'
}
