import { expect, test } from 'vitest'
import { parsePage } from './pages.ts'
import { brokenLinks, unrunBlocks } from './problems.ts'

const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n`

test('a link to a missing file, heading or source path is reported, and a good one is not', () => {
  const other = parsePage('docs/other.md', '# Other\n\n## The `lease` [token](#other)\n')
  const page = parsePage(
    'docs/page.md',
    `# Page\n\n[a](other.md#the-lease-token) [b](#page) [c](../LICENSE) [d](https://example.com) \`apps/*/src\`

| Broken |
| --- |
| [e](other.md#token) [f](#other) ![g](images/none.png) \`apps/none.ts\` |`,
  )
  expect(brokenLinks(page, [page, other])).toEqual(
    ['other.md#token', '#other', 'images/none.png', 'apps/none.ts'].map(
      (target) => `docs/page.md: ${target} does not exist`,
    ),
  )
})

test.each([
  ['a bare block', fence('sh', 'new'), 1],
  ['a block with no language', fence('', 'new'), 1],
  ['a block in a list', '- Item\n\n  ```sh\n  new\n  ```\n', 1],
  ['a mark with no reason', `<!-- not run: -->\n${fence('sh', 'new')}`, 1],
  ['a test that does not exist', `<!-- run by: e2e/none.spec.ts -->\n${fence('sh', 'new')}`, 1],
  ['a block after a marked one', `<!-- not run: needs Docker -->\n${fence('sh', 'old')}${fence('sh', 'new')}`, 1],
  ['a marked block', `<!-- not run: needs Docker -->\n\n${fence('sh', 'new')}`, 0],
  ['a block that another test runs', `<!-- run by: e2e/install.spec.ts -->\n${fence('sh', 'new')}`, 0],
  ['a drawing', fence('text', 'new'), 0],
])('%s, with no example', (_, markdown, count) => {
  const problem = expect.stringContaining('nothing runs "new"')
  expect(unrunBlocks(parsePage('page.md', markdown), [])).toEqual(Array(count).fill(problem))
})

test('an example names exactly one block', () => {
  const page = parsePage('page.md', fence('sh', 'echo one') + fence('sh', 'echo two'))
  expect(unrunBlocks(page, ['one', 'two'])).toEqual([])
  expect(unrunBlocks(page, ['one', 'two', 'three', 'echo'])).toEqual([
    expect.stringContaining('no block holds "three"'),
    expect.stringContaining('several blocks hold "echo"'),
  ])
})
