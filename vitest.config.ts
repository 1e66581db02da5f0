import { defineConfig } from 'vitest/config'

const exclude = ['**/node_modules/**', '**/.next/**']

export default defineConfig({
  resolve: { alias: { '@/': `${import.meta.dirname}/apps/web/src/` } },
  test: {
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
