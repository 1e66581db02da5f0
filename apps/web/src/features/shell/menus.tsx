'use client'

import { BookOpen, Building2, ChevronsUpDown, LogOut, Rocket, UserRound } from 'lucide-react'
import { signOut } from '@/features/auth/client.ts'
import { useViewer } from '@/trpc/viewer.tsx'
import { Avatar, Logo, Menu, MenuItem, MenuLabel, MenuSeparator } from '@/ui'
import { currentTheme, setTheme, themes } from './theme.ts'
import { useOrgPath } from './use-org-path.ts'

const trigger = 'flex h-9 min-w-0 items-center gap-2 rounded-md px-1.5 text-left hover:bg-hover'

export function OrgSwitcher() {
  const { org, orgs } = useViewer()
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className={trigger} aria-label="Switch organization">
          <Logo className="size-5.5" />
          <span className="truncate font-semibold">{org.name}</span>
          <ChevronsUpDown className="size-3.5 text-muted" />
        </button>
      }
    >
      <MenuLabel>Organizations</MenuLabel>
      {orgs.map((other) => (
        <MenuItem
          key={other.slug}
          href={`/o/${other.slug}`}
          checked={other.slug === org.slug}
          icon={<Avatar name={other.name} className="size-5 rounded-md" />}
        >
          {other.name}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem href="/orgs" icon={<Building2 />}>
        All organizations
      </MenuItem>
    </Menu>
  )
}

export function AccountMenu() {
  const { user, role } = useViewer()
  const path = useOrgPath()
  const name = user.name || user.email
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className={trigger} aria-label="Account menu">
          <Avatar name={name} className="size-5.5" />
          <span className="flex-1 truncate font-medium">{name}</span>
          <span className="text-muted text-xs capitalize">{role}</span>
        </button>
      }
    >
      <MenuLabel>{user.email}</MenuLabel>
      <MenuItem href="/account" icon={<UserRound />}>
        Account
      </MenuItem>
      <MenuItem href={path('/start')} icon={<Rocket />}>
        Getting started
      </MenuItem>
      <MenuItem onSelect={() => open('/docs', '_blank', 'noopener')} icon={<BookOpen />}>
        API reference
      </MenuItem>
      <MenuSeparator />
      <ThemeItems />
      <MenuSeparator />
      <MenuItem onSelect={() => signOut()} icon={<LogOut />}>
        Sign out
      </MenuItem>
    </Menu>
  )
}

function ThemeItems() {
  return themes.map((theme) => (
    <MenuItem
      key={theme.value}
      icon={<theme.icon />}
      checked={currentTheme() === theme.value}
      onSelect={() => setTheme(theme.value)}
    >
      {theme.label} theme
    </MenuItem>
  ))
}
