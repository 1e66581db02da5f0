import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

/** The folder for data, secrets and downloaded tools. */
export const homePath = () =>
  process.env.LEASEGATE_HOME ? resolve(process.env.LEASEGATE_HOME) : join(homedir(), '.leasegate')

export const toolsPath = () => join(homePath(), 'tools')
