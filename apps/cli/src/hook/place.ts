import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { fileURLToPath } from 'node:url'
import { portable, repositoryAt } from '@leasegate/coding'
import { disk, State } from '@leasegate/workstation'
import { CommandError } from '../client.ts'

export const userState = (): State => new State(homedir())

export const projectRoot = (): string => repositoryAt(disk, portable(process.cwd()))?.root ?? process.cwd()

/** This file is three folders below `apps`, both as source and in the bundle. */
export function bundleFolder(): string {
  const folder = fileURLToPath(new URL('../../../hook/dist', import.meta.url))
  if (!existsSync(`${folder}/hook.cjs`)) throw new CommandError('The hook is not built. Run `pnpm run build:cli`.')
  return folder
}
