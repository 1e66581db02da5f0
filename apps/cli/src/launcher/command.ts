import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { defaultHomePath, homePath } from '../../bootstrap/home.js'
import { onPath } from '../../bootstrap/run.js'
import { packageRoot } from '../../bootstrap/workspace.js'
import { DEFAULT_URL } from '../client.ts'
import { inHome } from './settings.ts'

export const commandPath = join(packageRoot, 'apps/cli/bin/leasegate.cjs')

/** A clone installs no command, so the home gets a link to it. */
export function linkCommand(): void {
  mkdirSync(inHome('bin'), { recursive: true })
  rmSync(inHome('bin/leasegate'), { force: true })
  symlinkSync(commandPath, inHome('bin/leasegate'))
}

/** What another terminal must export to have the command, and to reach this installation with it. */
export function shellSettings(publicUrl: string): string[] {
  const escaped = (text: string) => text.replace(/["$`\\]/g, '\\$&')
  return [
    onPath('leasegate').length === 0 && `PATH="${escaped(inHome('bin'))}:$PATH"`,
    publicUrl !== DEFAULT_URL && `LEASEGATE_URL="${escaped(publicUrl)}"`,
    homePath() !== defaultHomePath() && `LEASEGATE_HOME="${escaped(homePath())}"`,
  ].filter((setting) => setting !== false)
}
