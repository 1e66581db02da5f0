import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Slugger from 'github-slugger'
import { marked, type Token } from 'marked'
import { packageRoot } from '../../apps/cli/bootstrap/workspace.js'

export interface Block {
  readonly language: string
  readonly code: string
  /** The text of an HTML comment right above the block. */
  readonly comment: string
}

export interface Page {
  /** From the repository's root. */
  readonly path: string
  readonly blocks: Block[]
  readonly links: string[]
  readonly anchors: string[]
  readonly codeSpans: string[]
}

const plainText = (token: Token): string =>
  'tokens' in token && token.tokens ? token.tokens.map(plainText).join('') : 'text' in token ? token.text : ''

export function parsePage(path: string, markdown: string): Page {
  const page: Page = { path, blocks: [], links: [], anchors: [], codeSpans: [] }
  const slugger = new Slugger()
  let comment = ''
  marked.walkTokens(marked.lexer(markdown), (token) => {
    if (token.type === 'code') page.blocks.push({ language: token.lang ?? '', code: `${token.text}\n`, comment })
    if (token.type === 'link' || token.type === 'image') page.links.push(token.href)
    if (token.type === 'heading') page.anchors.push(slugger.slug(plainText(token)))
    if (token.type === 'codespan') page.codeSpans.push(token.text)
    if (token.type !== 'space') comment = /^<!--(.*)-->\s*$/s.exec(token.raw)?.[1]?.trim() ?? ''
  })
  return page
}

export const readPage = (path: string): Page => parsePage(path, readFileSync(join(packageRoot, path), 'utf8'))

/** Every Markdown file, committed or not, but for samples. */
export function readPages(): Page[] {
  const args = ['ls-files', '--cached', '--others', '--exclude-standard', '*.md', ':!*/fixtures/*']
  return execFileSync('git', args, { cwd: packageRoot, encoding: 'utf8' }).trim().split('\n').map(readPage)
}

export function findBlock({ path, blocks }: Page, excerpt: string): Block {
  const [block, ...others] = blocks.filter(({ code }) => code.includes(excerpt))
  if (block && others.length === 0) return block
  throw new Error(`${path}: ${block ? 'several blocks hold' : 'no block holds'} "${excerpt}", which an example runs`)
}
