import { ServersPage } from '@/features/gateway/servers-page.tsx'

export const metadata = { title: 'MCP servers' }

export default function Page() {
  return <ServersPage />
}
