import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

const exclude = ['**/node_modules/**', '**/.next/**']

export default defineConfig({
  resolve: { alias: { '@/': `${import.meta.dirname}/apps/web/src/` } },
  test: {
    // Tests mostly wait for other processes, so the core that Vitest would keep for itself is better used.
    maxWorkers: availableParallelism(),
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['**/*.test.ts'], exclude: [...exclude, '**/*.db.test.ts'] } },
      {
        extends: true,
        test: { name: 'db', include: ['**/*.db.test.ts'], exclude, globalSetup: 'infra/test-postgres.ts' },
      },
    ],
  },
})
