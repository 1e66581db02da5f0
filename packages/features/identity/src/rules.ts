import { type Role, rolePermissions } from '@leasegate/contract/access'

// What forms and the server agree on. Browsers load this file.

export const MIN_PASSWORD_LENGTH = 12

/** Nobody hands out, or takes away, a role that holds more than their own. */
export function covers(own: Role, other: Role): boolean {
  return rolePermissions[other].every((permission) => rolePermissions[own].includes(permission))
}

export function slugFrom(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
  return words?.join('-').slice(0, 40).replace(/-$/, '') ?? ''
}

/** The path and query of `target` if it stays on this site, else the home page. */
export function localPath(target: string, origin = 'http://localhost'): string {
  const url = URL.canParse(target, origin) ? new URL(target, origin) : undefined
  return url?.origin === origin && !url.pathname.startsWith('//') ? url.pathname + url.search : '/'
}
