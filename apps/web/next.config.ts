import { resolve } from 'node:path'
import type { NextConfig } from 'next'

const workspaceRoot = resolve(process.cwd(), '../..')

const config: NextConfig = {
  output: 'standalone',
  outputFileTracingRoot: workspaceRoot,
  outputFileTracingExcludes: { '*': ['**/node_modules/sharp/**', '**/node_modules/@img/**'] },
  turbopack: { root: workspaceRoot },
  poweredByHeader: false,
  images: { unoptimized: true },
  // `tsc` checks types in CI; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // `next dev` would write an AGENTS.md into the source.
  agentRules: false,
  experimental: { agentUpgrade: false, optimizePackageImports: ['radix-ui'] },
}

export default config
