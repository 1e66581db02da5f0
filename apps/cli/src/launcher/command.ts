import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { onPath } from '../../bootstrap/run.js'
import { packageRoot } from '../../bootstrap/workspace.js'
import { inHome } from './settings.ts'

export const commandPath = join(packageRoot, 'apps/cli/bin/leasegate.cjs')

/** A clone installs no command, so the home gets a link. Returns the line that puts it on PATH, if one is needed. */
export function linkCommand(): string | undefined {
  mkdirSync(inHome('bin'), { recursive: true })
  rmSync(inHome('bin/leasegate'), { force: true })
  symlinkSync(commandPath, inHome('bin/leasegate'))
  if (onPath('leasegate').length > 0) return undefined
  return `export PATH="${inHome('bin').replace(/["$`\\]/g, '\\$&')}:$PATH"`
}
