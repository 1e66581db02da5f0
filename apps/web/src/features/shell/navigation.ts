import type { Permission } from '@leasegate/contract'
import * as icons from 'lucide-react'

export type Destination = {
  group: '' | 'Authority' | 'Protect' | 'Organization'
  label: string
  /** Below `/o/SLUG`. */
  path: string
  icon: icons.LucideIcon
  /** Hides the line from members who lack it. The page's procedures do the enforcing. */
  permission?: Permission
}

/** The sidebar and the command palette, in order. */
export const navigation: Destination[] = [
  { group: '', label: 'Overview', path: '', icon: icons.LayoutGrid },
  { group: '', label: 'Approvals', path: '/approvals', icon: icons.Inbox },
  { group: '', label: 'Activity', path: '/activity', icon: icons.Activity },
  { group: '', label: 'Unknown outcomes', path: '/unknown', icon: icons.CircleHelp },

  { group: 'Authority', label: 'Policy', path: '/policy', icon: icons.Scale },
  { group: 'Authority', label: 'Agents', path: '/agents', icon: icons.Bot },
  { group: 'Authority', label: 'Tasks', path: '/tasks', icon: icons.ListTree },
  { group: 'Authority', label: 'Agent map', path: '/map', icon: icons.Network },
  { group: 'Authority', label: 'Memory', path: '/memory', icon: icons.Brain },
  { group: 'Authority', label: 'Limits', path: '/limits', icon: icons.Gauge },
  { group: 'Authority', label: 'Keys', path: '/keys', icon: icons.KeyRound },

  // Protect: what watches the agents' tools and machines.
  { group: 'Protect', label: 'MCP servers', path: '/mcp', icon: icons.Blocks },
  { group: 'Protect', label: 'Connections', path: '/connections', icon: icons.Cable },
  { group: 'Protect', label: 'Drift', path: '/drift', icon: icons.GitCompareArrows },
  { group: 'Protect', label: 'Machines', path: '/machines', icon: icons.Laptop },
  { group: 'Protect', label: 'Systems', path: '/systems', icon: icons.Boxes },
  { group: 'Protect', label: 'Findings', path: '/findings', icon: icons.ShieldAlert },

  { group: 'Organization', label: 'Members', path: '/members', icon: icons.Users },
  { group: 'Organization', label: 'Notifications', path: '/notifications', icon: icons.Bell },
  { group: 'Organization', label: 'Audit log', path: '/audit', icon: icons.ScrollText },
  { group: 'Organization', label: 'Usage', path: '/usage', icon: icons.ChartNoAxesColumn },
  { group: 'Organization', label: 'Settings', path: '/settings', icon: icons.Settings },
]
