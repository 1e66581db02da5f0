// `pnpm check:docs`: what can be checked without a server. `examples.spec.ts` runs the examples.
import { examples } from './examples/index.ts'
import { readPages } from './pages.ts'
import { brokenLinks, unrunBlocks } from './problems.ts'

const pages = readPages()
const excerptsOf = (path: string) => examples.filter(({ page }) => page === path).flatMap(({ blocks }) => blocks)
const contents = pages.find(({ path }) => path === 'README.md')?.links ?? []

const problems = pages.flatMap((page) => [
  ...brokenLinks(page, pages),
  ...unrunBlocks(page, excerptsOf(page.path)),
  ...(page.path.startsWith('docs/') && !contents.includes(page.path) ? [`README.md does not list ${page.path}`] : []),
])
console.log(problems.join('\n') || `${pages.length} pages and ${examples.length} examples are in order.`)
process.exitCode = problems.length > 0 ? 1 : 0
