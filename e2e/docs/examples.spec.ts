import { test } from '../harness/index.ts'
import { examples } from './examples/index.ts'
import { findBlock, readPage } from './pages.ts'
import { Reader } from './reader.ts'

for (const { page, blocks, needs, run } of examples) {
  test(`${page}: ${blocks.join(', ')}`, async ({ instance, org, browser }) => {
    test.skip(Boolean(needs && !needs.isMet), `needs ${needs?.name}`)
    const codes = blocks.map((excerpt) => findBlock(readPage(page), excerpt).code)
    await using reader = new Reader(instance, org, browser)
    await run(reader, ...codes)
  })
}
