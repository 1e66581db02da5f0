import { posix } from 'node:path'
import type { Place } from './inspection.ts'
import { firstUnknown, isUnknown } from './text.ts'

export const { basename, dirname } = posix

/** `C:\Users\me` becomes `/c/Users/me`, as Git Bash spells it, so that one set of rules serves every system. */
export const portable = (path: string): string =>
  /^[a-z]:[\\/]/i.test(path) ? `/${path[0]?.toLowerCase()}${path.slice(2).replaceAll('\\', '/')}` : path

export const isBelow = (path: string, folder: string): boolean =>
  path !== folder && path.startsWith(folder === '/' ? '/' : `${folder}/`)

export const isWithin = (path: string, folder: string): boolean => path === folder || isBelow(path, folder)

/** The absolute form of a path as written. One that starts with unknown text stays as it is. */
export function absolute({ cwd, inspection }: Place, written: string): string {
  const { home } = inspection.machine
  const path = portable(written).replace(/^~([\w.+-]*)(?=\/|$)/, (_, user: string) =>
    user === '' ? home : user === '+' ? cwd : `${dirname(home)}/${user}`,
  )
  const joined = path.startsWith('/') || firstUnknown(path) === 0 ? path : `${cwd}/${path}`
  // `..` must not cancel a part that could be any number of segments.
  if (isUnknown(joined) && joined.includes('..')) return joined
  return posix.normalize(joined).replace(/(?<=.)\/$/, '')
}

const MAX_SEGMENTS = 64

/** Follows symbolic links, on disk or made earlier in the call, in as much of the path as exists. */
export function physical(place: Place, path: string): string {
  if (place.remote || !path.startsWith('/')) return path
  const { links, machine } = place.inspection
  const segments = path.split('/')
  for (let length = Math.min(segments.length, MAX_SEGMENTS); length > 1; length--) {
    place.inspection.spend(1)
    const prefix = segments.slice(0, length).join('/')
    const real = links.get(prefix) ?? machine.files.realPath(prefix)
    if (real) return [real === '/' && length < segments.length ? '' : real, ...segments.slice(length)].join('/')
  }
  return path
}

/** A file's text as it would be at this point of the call, if that is known. */
export function contentOf(place: Place, written: string): string | undefined {
  const path = absolute(place, written)
  const { inspection } = place
  inspection.spend(10)
  return inspection.written.get(path) ?? (place.remote ? undefined : inspection.machine.files.read(path))
}
