import { existsSync, globSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { packageRoot } from '../../apps/cli/bootstrap/workspace.js'
import { type Block, findBlock, type Page } from './pages.ts'

/** Drawings and formulas. */
const NOT_CODE = ['text', 'mermaid']
const SOURCE_PATH = /^(apps|packages|infra|e2e|bench|prisma|examples|docs)\/[a-z\d\-_./*]+$/

const exists = (path: string) => existsSync(join(packageRoot, path))

/** Links and source paths that lead nowhere. Addresses on the web are not followed. */
export function brokenLinks(page: Page, pages: Page[]): string[] {
  const leadsSomewhere = (link: string) => {
    const [file, anchor] = link.split('#')
    const path = file ? join(dirname(page.path), decodeURI(file)) : page.path
    return anchor ? pages.find((other) => other.path === path)?.anchors.includes(anchor) : exists(path)
  }
  return [
    ...page.links.filter((link) => !/^(https?|mailto):/.test(link) && !leadsSomewhere(link)),
    ...page.codeSpans.filter((span) => SOURCE_PATH.test(span) && globSync(span, { cwd: packageRoot }).length === 0),
  ].map((target) => `${page.path}: ${target} does not exist`)
}

function isAccountedFor({ language, comment }: Block): boolean {
  const test = /^run by: (\S+)$/.exec(comment)?.[1]
  return NOT_CODE.includes(language) || (test ? exists(test) : /^not run: \S+ \S/.test(comment))
}

/** Blocks that no example runs and no comment excuses, and excerpts that name no single block. */
export function unrunBlocks(page: Page, excerpts: string[]): string[] {
  const problems: string[] = []
  const unrun = new Set(page.blocks.filter((block) => !isAccountedFor(block)))
  for (const excerpt of excerpts) {
    try {
      unrun.delete(findBlock(page, excerpt))
    } catch (error) {
      problems.push((error as Error).message)
    }
  }
  const advice = 'Run it in e2e/docs/examples, or put <!-- not run: REASON --> above it'
  return [
    ...problems,
    ...[...unrun].map(({ code }) => `${page.path}: nothing runs "${code.split('\n')[0]}". ${advice}`),
  ]
}
